package io.outboxee.jpa.internal.jdbc;

import java.sql.SQLException;
import java.util.Set;
import java.util.stream.Stream;

/** Tells the errors that no retry cures from those of an outage. */
final class SqlErrors {

  /** The classes of SQLSTATE for a login, a database, a schema, and a name or a right. */
  private static final Set<String> PERMANENT_CLASSES = Set.of("28", "3D", "3F", "42");

  /** MySQL files an account's limits on connections and requests under class 42. */
  private static final Set<Integer> MYSQL_LIMITS = Set.of(1203, 1226);

  /**
   * SQL Server has states of its own. These are its numbers for an unknown column or table, a
   * missing right in six forms, a name that is taken and a refused login.
   */
  private static final Set<Integer> SQL_SERVER_PERMANENT =
      Set.of(207, 208, 229, 230, 262, 916, 2760, 15247, 2714, 18456);

  private SqlErrors() {}

  /** A pool may wrap the driver's exception in one of its own. */
  static boolean isPermanent(Throwable failure) {
    return Stream.iterate(failure, cause -> cause != null, Throwable::getCause)
        .limit(20)
        .anyMatch(cause -> cause instanceof SQLException error && hasPermanentState(error));
  }

  private static boolean hasPermanentState(SQLException error) {
    String state = String.valueOf(error.getSQLState());
    if (state.startsWith("S0")) {
      return SQL_SERVER_PERMANENT.contains(error.getErrorCode());
    }
    return PERMANENT_CLASSES.stream().anyMatch(state::startsWith)
        && !MYSQL_LIMITS.contains(error.getErrorCode());
  }
}

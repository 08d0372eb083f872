package io.outboxee.jpa.internal.jdbc;

import java.sql.SQLException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Checks that a connection of the application's transaction is fit for events: it takes part in the
 * JTA transaction, and it leads to the database from which this node delivers. A routing data
 * source can lead anywhere, so each address is checked, but only once. Safe on any thread.
 */
final class Enlistment {

  /**
   * A database as the driver names it, and as it names itself. Several addresses may lead to one.
   */
  private record Served(String address, String identity, Set<String> fitAddresses) {}

  private volatile @Nullable Served served;

  /** Takes note of where one of the library's own connections leads. */
  void serve(Sql own) throws SQLException {
    String address = addressOf(own);
    String identity = identityOf(own);
    Served known = served;
    if (known == null || !known.identity().equals(identity)) {
      served = new Served(address, identity, ConcurrentHashMap.newKeySet());
    }
  }

  void check(Sql sql) throws SQLException {
    Served known = served;
    String address = addressOf(sql);
    if (known != null && known.fitAddresses().contains(address)) {
      return;
    }
    // The questions below would hide a deadlock from the insert.
    sql.statements().dialect().requireNotUndone(sql);
    if (!isInTransaction(sql)) {
      throw new IllegalStateException(
          "The outbox's data source does not take part in the JTA transaction, so events would not"
              + " commit with the business data. Make it a JTA data source, or set"
              + " outbox.datasource to the one that the business data uses.");
    }
    if (known == null) {
      return;
    }
    if (!address.equals(known.address()) && !identityOf(sql).equals(known.identity())) {
      throw new IllegalStateException(
          "The outbox's data source has led this transaction to another database than the one from"
              + " which events are delivered, so its events would never arrive. A routing data"
              + " source must lead every transaction that publishes or consumes to the database"
              + " that it picks outside any request.");
    }
    known.fitAddresses().add(address);
  }

  /** Liberty reports auto-commit as on even inside a transaction, so then the database is asked. */
  private static boolean isInTransaction(Sql sql) throws SQLException {
    if (!sql.connection().getAutoCommit()) {
      return true;
    }
    sql.named("mark-transaction").run();
    return sql.named("in-transaction").number().orElse(0) > 0;
  }

  private static String addressOf(Sql sql) throws SQLException {
    return sql.statements().dialect().address(sql.connection());
  }

  private static String identityOf(Sql sql) throws SQLException {
    return String.valueOf(sql.named("identity").list(row -> row.getString(1)).get(0));
  }
}

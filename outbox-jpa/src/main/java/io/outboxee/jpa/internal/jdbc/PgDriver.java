package io.outboxee.jpa.internal.jdbc;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The driver's own API, by reflection, because a server hides its classes from applications. */
final class PgDriver {

  private static final Logger LOG = System.getLogger(PgDriver.class.getName());

  private static final String CONNECTION = "org.postgresql.PGConnection";

  private final Object connection;
  private final Method backendPid;
  private final Method notifications;
  private final Method parameter;

  private PgDriver(Connection pooled) throws SQLException, ReflectiveOperationException {
    ClassLoader loader = loaderOf(pooled);
    Class<?> type = Class.forName(CONNECTION, false, loader);
    connection = pooled.unwrap(type);
    backendPid = type.getMethod("getBackendPID");
    notifications = type.getMethod("getNotifications", int.class);
    parameter =
        Class.forName("org.postgresql.PGNotification", false, loader).getMethod("getParameter");
  }

  /**
   * The driver, unless it is another one or a pooler such as PgBouncer stands in for the server.
   */
  static Optional<PgDriver> ofDirectConnection(Sql sql) throws SQLException {
    long backend = sql.named("backend").number().orElseThrow();
    try {
      var driver = new PgDriver(sql.connection());
      return Optional.of(driver.backendPid.invoke(driver.connection))
          .filter(pid -> pid.equals((int) backend))
          .map(pid -> driver);
    } catch (ReflectiveOperationException | SQLException e) {
      LOG.log(Level.DEBUG, "The driver cannot listen, so this node polls", e);
      return Optional.empty();
    }
  }

  /**
   * A test of whether a connection is known to be in a transaction that can commit. It costs no
   * round trip, as the driver remembers the state that the server sent with its last reply.
   */
  static Predicate<Connection> openTransactions(Connection sample) throws SQLException {
    try {
      Class<?> type = Class.forName("org.postgresql.core.BaseConnection", false, loaderOf(sample));
      Method state = type.getMethod("getTransactionState");
      return pooled -> {
        try {
          return state.invoke(pooled.unwrap(type)).toString().equals("OPEN");
        } catch (ReflectiveOperationException | SQLException hidden) {
          return false;
        }
      };
    } catch (ReflectiveOperationException anotherDriver) {
      return pooled -> false;
    }
  }

  /** Whether the driver has {@code prepareThreshold=-1}. */
  static boolean forcesBinary(Connection pooled) {
    try {
      Class<?> type = Class.forName(CONNECTION, false, loaderOf(pooled));
      return type.getMethod("getPrepareThreshold").invoke(pooled.unwrap(type)).equals(-1);
    } catch (ReflectiveOperationException | SQLException anotherDriver) {
      return false;
    }
  }

  private static ClassLoader loaderOf(Connection pooled) throws SQLException {
    return pooled.createArrayOf("int4", new Object[0]).getClass().getClassLoader();
  }

  /** The payloads of the notifications that have come, or come in this time (-1 for no wait). */
  List<String> awaitNotifications(long millis) throws SQLException {
    try {
      List<String> payloads = new ArrayList<>();
      Object[] received = (Object[]) notifications.invoke(connection, (int) millis);
      for (Object notification : received == null ? new Object[0] : received) {
        payloads.add((String) parameter.invoke(notification));
      }
      return payloads;
    } catch (InvocationTargetException e) {
      throw new SQLException(String.valueOf(e.getCause()), e.getCause());
    } catch (IllegalAccessException e) {
      throw new SQLException(e);
    }
  }
}

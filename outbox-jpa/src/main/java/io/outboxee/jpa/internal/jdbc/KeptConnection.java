package io.outboxee.jpa.internal.jdbc;

import io.outboxee.spi.store.StoreException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A connection that one thread keeps, outside JTA. It is taken from the pool when needed and given
 * back at the first error.
 */
final class KeptConnection implements AutoCloseable {

  private static final Logger LOG = System.getLogger(KeptConnection.class.getName());

  private final Database database;
  private @Nullable Connection connection;
  private @Nullable Sql sql;
  private Dialect.Attachment attachment = new Dialect.Attachment();
  private int poolTimeout;
  private int poolIsolation = Connection.TRANSACTION_READ_COMMITTED;
  private boolean failed;

  KeptConnection(Database database) {
    this.database = database;
  }

  /** Valid inside {@link #call} and {@link #transact}. */
  Dialect.Attachment attachment() {
    return attachment;
  }

  /** Runs requests that each commit by themselves. If the tables were emptied, it starts afresh. */
  <T> T call(Sql.Work<T> work) {
    try {
      return callOnce(work);
    } catch (StoreException e) {
      if (e.getCause() instanceof HeadRow.Missing && FreshStart.ifEmptied(this)) {
        return callOnce(work);
      }
      throw e;
    }
  }

  private <T> T callOnce(Sql.Work<T> work) {
    boolean done = false;
    try {
      T result = work.run(sql == null ? open() : sql);
      done = true;
      return result;
    } catch (SQLException e) {
      throw new StoreException(String.valueOf(e.getMessage()), e);
    } finally {
      if (!done) {
        close();
        failed = true;
      }
    }
  }

  /** Runs requests in one transaction, at READ COMMITTED. */
  <T> T transact(Sql.Work<T> work) {
    return call(
        sql -> {
          sql.named("before-transaction").run();
          if (attachment.sharesSession()) {
            sql.named("begin-read-committed").run();
          }
          sql.connection().setAutoCommit(false);
          T result = work.run(sql);
          sql.connection().commit();
          sql.connection().setAutoCommit(true);
          sql.named("after-transaction").run();
          return result;
        });
  }

  /** Runs work that may take long, such as a migration, with this limit on each request. */
  void withTimeout(Duration timeout, Runnable work) {
    call(
        sql -> {
          sql.connection().setNetworkTimeout(Runnable::run, (int) timeout.toMillis());
          work.run();
          sql.connection().setNetworkTimeout(Runnable::run, database.networkTimeout());
          return sql;
        });
  }

  /** Whether work has failed since it was last closed from outside. */
  boolean hasFailed() {
    return failed;
  }

  private Sql open() throws SQLException {
    Connection opened = database.connect();
    connection = opened;
    poolTimeout = opened.getNetworkTimeout();
    opened.setNetworkTimeout(Runnable::run, database.networkTimeout());
    opened.setAutoCommit(true);
    Sql ready = database.own(opened);
    attachment = ready.statements().dialect().attach(ready);
    sql = ready;
    if (!attachment.sharesSession()) {
      poolIsolation = opened.getTransactionIsolation();
    }
    if (poolIsolation != Connection.TRANSACTION_READ_COMMITTED) {
      opened.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    }
    return ready;
  }

  @Override
  public void close() {
    try (Connection kept = connection) {
      if (kept != null) {
        restoreOrAbort(kept);
      }
    } catch (SQLException | RuntimeException e) {
      LOG.log(Level.DEBUG, "A broken connection did not close cleanly", e);
    } finally {
      connection = null;
      sql = null;
      failed = false;
      poolIsolation = Connection.TRANSACTION_READ_COMMITTED;
      attachment = new Dialect.Attachment();
    }
  }

  /** The application must never be handed a connection that is broken or still has our settings. */
  private void restoreOrAbort(Connection kept) throws SQLException {
    if (!attachment.isReusable()) {
      kept.abort(Runnable::run);
      return;
    }
    try {
      if (!kept.getAutoCommit()) {
        kept.rollback();
        kept.setAutoCommit(true);
      }
      if (sql != null) {
        attachment.detach(sql);
      }
      if (poolIsolation != Connection.TRANSACTION_READ_COMMITTED) {
        kept.setTransactionIsolation(poolIsolation);
      }
      kept.setNetworkTimeout(Runnable::run, poolTimeout);
    } catch (SQLException e) {
      LOG.log(Level.DEBUG, "The connection is broken", e);
      kept.abort(Runnable::run);
    }
  }
}

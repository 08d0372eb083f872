package io.outboxee.jpa.internal.jdbc;

import io.outboxee.spi.Staged;
import io.outboxee.spi.store.StoreException;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The events of one transaction, written just before it commits or when the application flushes
 * them. From then on each event is written as it comes, as from an entity listener.
 *
 * <p>A buffer that has grown large is written early. That may happen inside a savepoint of the
 * application's, and a rollback to it would take events whose rows stay. So one row of each early
 * write is its witness, and the transaction commits only if all witnesses are still there.
 */
final class StagingBuffer implements Synchronization {

  private static final Logger LOG = System.getLogger(StagingBuffer.class.getName());

  private static final int MAX_EVENTS = 1000;
  private static final int MAX_BYTES = 4 << 20;

  /** How Liberty and WildFly say that a second data source without XA cannot join. */
  private static final Pattern SECOND_RESOURCE =
      Pattern.compile("1PC|ARJUNA016154|enlist", Pattern.CASE_INSENSITIVE);

  private final Database database;
  private final TransactionSynchronizationRegistry transactions;
  private final List<Staged> events = new ArrayList<>();
  private final List<Long> witnesses = new ArrayList<>();
  private Runnable afterCommit = () -> {};
  private int bytes;
  private boolean flushed;

  StagingBuffer(Database database, TransactionSynchronizationRegistry transactions) {
    this.database = database;
    this.transactions = transactions;
  }

  void add(Staged event, Runnable then) {
    afterCommit = then;
    if (events.size() == MAX_EVENTS || bytes >= MAX_BYTES) {
      write(this::insertEarly);
    }
    events.add(event);
    bytes += event.event().weight();
    if (flushed) {
      flush();
    }
  }

  void flush() {
    flushed = true;
    if (!events.isEmpty()) {
      write(this::insert);
    }
  }

  @Override
  public void beforeCompletion() {
    if (!transactions.getRollbackOnly()) {
      flush();
    }
  }

  @Override
  public void afterCompletion(int status) {
    if (status == Status.STATUS_COMMITTED) {
      afterCommit.run();
    }
  }

  private void write(Sql.Work<?> insert) {
    boolean written = false;
    try {
      database.inCallersTransaction(insert);
      written = true;
    } catch (SQLException e) {
      throw logged(explained(e));
    } catch (IllegalStateException e) {
      throw logged(e);
    } finally {
      events.clear();
      bytes = 0;
      if (!written) {
        transactions.setRollbackOnly();
      }
    }
  }

  private Sql insertEarly(Sql sql) throws SQLException {
    int last = events.size() - 1;
    sql.statements().dialect().stage(sql, events.subList(0, last));
    witnesses.add(StagedInsert.one(sql, events.get(last)));
    return sql;
  }

  /** A buffer that was written early has got another event since, so this comes after all those. */
  private Sql insert(Sql sql) throws SQLException {
    sql.statements().dialect().stage(sql, events);
    if (!witnesses.isEmpty()
        && sql.named("count-staged").with("ids", witnesses).number().orElse(0) < witnesses.size()) {
      throw new IllegalStateException(
          "The transaction rolls back, because a part of it was undone, as by a rollback to a"
              + " savepoint, and took events from before that part with it. Call Outbox.flush()"
              + " before the first savepoint.");
    }
    witnesses.clear();
    return sql;
  }

  /** Servers do not always pass on why a commit failed. */
  private static RuntimeException logged(RuntimeException failure) {
    if (failure instanceof IllegalStateException) {
      LOG.log(Level.WARNING, failure.getMessage());
    }
    return failure;
  }

  private static RuntimeException explained(SQLException failure) {
    for (Throwable cause : failure) {
      if (SECOND_RESOURCE.matcher(String.valueOf(cause.getMessage())).find()) {
        return new IllegalStateException(
            "The outbox's data source could not join the transaction. If that already uses another data source,"
                + " set outbox.datasource to that one: events commit on the connection of the business data.",
            failure);
      }
    }
    return new StoreException(
        "The event could not be stored, so its transaction rolls back: " + failure.getMessage(),
        failure);
  }
}

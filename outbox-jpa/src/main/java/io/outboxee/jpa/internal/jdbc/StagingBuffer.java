package io.outboxee.jpa.internal.jdbc;

import io.outboxee.spi.Staged;
import io.outboxee.spi.StoreException;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The events of one transaction, written just before it commits. Those that come later, as from an
 * entity listener, are written at once, and so is a buffer that has grown large.
 */
final class StagingBuffer implements Synchronization {

  private static final Logger LOG = System.getLogger(StagingBuffer.class.getName());

  /** Few enough for any database's limit on parameters and for the drivers' statement caches. */
  static final int MAX_EVENTS = 100;

  private static final int MAX_BYTES = 1 << 20;

  /** The most bytes that a character of a header takes in its row. */
  private static final int MAX_ESCAPE = 9;

  /** How Liberty and WildFly say that a second data source without XA cannot join. */
  private static final Pattern SECOND_RESOURCE =
      Pattern.compile("1PC|ARJUNA016154|enlist", Pattern.CASE_INSENSITIVE);

  private final Database database;
  private final TransactionSynchronizationRegistry transactions;
  private final Runnable afterCommit;
  private final List<Staged> events = new ArrayList<>();
  private int bytes;
  private boolean completing;

  StagingBuffer(
      Database database, TransactionSynchronizationRegistry transactions, Runnable afterCommit) {
    this.database = database;
    this.transactions = transactions;
    this.afterCommit = afterCommit;
  }

  /**
   * The most bytes that one insert takes: a buffer that was nearly full, one more event, and the
   * names of all. A driver may send two characters for each byte.
   */
  static int largestRequest(int maxPayload) {
    return 2 * (MAX_BYTES + maxPayload + 2 * MAX_BYTES);
  }

  void add(Staged event) {
    events.add(event);
    int payload = event.event().payload().length;
    bytes += payload + MAX_ESCAPE * (event.event().weight() - payload);
    if (completing || events.size() == MAX_EVENTS || bytes >= MAX_BYTES) {
      flush();
    }
  }

  @Override
  public void beforeCompletion() {
    completing = true;
    if (!events.isEmpty() && !transactions.getRollbackOnly()) {
      flush();
    }
  }

  @Override
  public void afterCompletion(int status) {
    if (status == Status.STATUS_COMMITTED) {
      afterCommit.run();
    }
  }

  private void flush() {
    boolean written = false;
    try {
      database.inCallersTransaction(this::insert);
      written = true;
    } catch (SQLException e) {
      throw explained(e);
    } finally {
      events.clear();
      bytes = 0;
      if (!written) {
        transactions.setRollbackOnly();
      }
    }
  }

  private int insert(Sql sql) throws SQLException {
    try (PreparedStatement insert =
        sql.connection().prepareStatement(sql.statements().stageInsert(events.size()))) {
      int index = 0;
      for (Staged event : events) {
        index = EventRows.bind(sql.statements().dialect(), insert, index, event);
      }
      int rows = insert.executeUpdate();
      if (rows != events.size()) {
        throw new SQLException(rows + " of " + events.size() + " rows were inserted");
      }
      return rows;
    }
  }

  private static RuntimeException explained(SQLException failure) {
    for (Throwable cause : failure) {
      if (SECOND_RESOURCE.matcher(String.valueOf(cause.getMessage())).find()) {
        String message =
            "The outbox's data source could not join the transaction. If that already uses another data source,"
                + " set outbox.datasource to that one: events commit on the connection of the business data.";
        // Servers do not always pass on why a commit failed.
        LOG.log(Level.WARNING, message);
        return new IllegalStateException(message, failure);
      }
    }
    return new StoreException(
        "The event could not be stored, so its transaction rolls back: " + failure.getMessage(),
        failure);
  }
}

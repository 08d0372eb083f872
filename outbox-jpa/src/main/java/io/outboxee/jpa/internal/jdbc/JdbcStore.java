package io.outboxee.jpa.internal.jdbc;

import io.outboxee.spi.Settings;
import io.outboxee.spi.Staged;
import io.outboxee.spi.store.OperatorSession;
import io.outboxee.spi.store.Session;
import io.outboxee.spi.store.Store;
import jakarta.transaction.Status;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.util.Optional;
import javax.sql.DataSource;

/** Keeps events in the database of a JTA data source. */
public final class JdbcStore implements Store {

  private final Database database;
  private final TransactionSynchronizationRegistry transactions;
  private final NewTransaction newTransaction;

  /** Reads its settings. It does not connect yet. */
  public JdbcStore(
      DataSource dataSource,
      TransactionSynchronizationRegistry transactions,
      NewTransaction newTransaction,
      Settings settings) {
    this.database = new Database(dataSource, settings);
    this.transactions = transactions;
    this.newTransaction = newTransaction;
  }

  @Override
  public void stage(Staged event, Runnable afterCommit) {
    buffer().ifPresent(buffer -> buffer.add(event, afterCommit));
  }

  @Override
  public void flush() {
    buffer().ifPresent(StagingBuffer::flush);
  }

  /** The buffer of the caller's transaction, unless that is bound to roll back. */
  private Optional<StagingBuffer> buffer() {
    int status = transactions.getTransactionStatus();
    if (status == Status.STATUS_MARKED_ROLLBACK) {
      return Optional.empty();
    }
    if (status != Status.STATUS_ACTIVE && status != Status.STATUS_PREPARING) {
      throw new IllegalStateException(
          "No transaction is active, so the event has nothing to commit with. Publish from a"
              + " @Transactional method or an EJB, or inside UserTransaction.begin() and commit().");
    }
    StagingBuffer buffer = (StagingBuffer) transactions.getResource(this);
    if (buffer == null) {
      buffer = new StagingBuffer(database, transactions);
      transactions.registerInterposedSynchronization(buffer);
      transactions.putResource(this, buffer);
    }
    return Optional.of(buffer);
  }

  @Override
  public void transact(Work work) throws Exception {
    try (var receipts = new JdbcReceipts(database, transactions)) {
      newTransaction.run(
          () -> {
            work.run(receipts);
            return null;
          });
    }
  }

  @Override
  public Session session() {
    return new JdbcSession(database);
  }

  @Override
  public OperatorSession operatorSession() {
    return new JdbcSession(database);
  }
}

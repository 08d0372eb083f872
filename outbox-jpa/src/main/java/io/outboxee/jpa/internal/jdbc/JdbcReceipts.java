package io.outboxee.jpa.internal.jdbc;

import io.outboxee.spi.store.Receipts;
import io.outboxee.spi.store.StoreException;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * The receipts of one consumer transaction. It keeps its connection until it is closed, after the
 * commit.
 */
final class JdbcReceipts implements Receipts, AutoCloseable {

  private static final Logger LOG = System.getLogger(JdbcReceipts.class.getName());

  private final Database database;
  private final TransactionSynchronizationRegistry transactions;
  private final long mark = ThreadLocalRandom.current().nextLong();
  private List<Receipt> held = List.of();
  private @Nullable Connection connection;
  private @Nullable Connection abortable;
  private @Nullable Sql joined;

  JdbcReceipts(Database database, TransactionSynchronizationRegistry transactions) {
    this.database = database;
    this.transactions = transactions;
  }

  @Override
  public void connect() {
    try {
      sql();
    } catch (SQLException e) {
      throw new StoreException("The consumer's transaction cannot get a connection", e);
    }
  }

  @Override
  public Set<Long> take(List<Receipt> receipts) {
    Set<Long> taken = new HashSet<>();
    Map<Long, Long> epochs = new HashMap<>();
    try {
      Sql sql = sql();
      try {
        bind(sql.named("take-receipts"), receipts)
            .reading("taken", row -> taken.add(row.getLong("taken")))
            .reading("epoch", row -> epochs.put(row.getLong("id"), row.getLong("epoch")))
            .run();
      } finally {
        sql.named("after-receipts").run();
      }
    } catch (SQLException e) {
      throw new StoreException(
          "The receipt cannot be taken now; an earlier owner may still hold it", e);
    }
    for (Receipt receipt : receipts) {
      if (!Objects.equals(
          epochs.get(JdbcCursors.idOf(receipt.cursor())), receipt.cursor().epoch())) {
        throw new StoreException("The partition has a new owner", null);
      }
    }
    transactions.putResource(this, this);
    held = receipts.stream().filter(receipt -> taken.contains(receipt.event().position())).toList();
    return taken;
  }

  @Override
  public void confirm() {
    if (transactions.getTransactionKey() == null || transactions.getResource(this) == null) {
      throw new IllegalStateException(
          "The consumer has ended the transaction that holds its receipt. Leave that to the outbox.");
    }
    if (transactions.getRollbackOnly()) {
      throw new IllegalStateException(
          "The consumer returned, but its transaction is marked for rollback or has timed out.");
    }
    String lost =
        "The consumer returned, but its transaction can no longer commit. It may have caught an SQL error: let that propagate.";
    try {
      if (!holdsReceipts(sql())) {
        throw new IllegalStateException(lost);
      }
    } catch (SQLException e) {
      throw new IllegalStateException(lost, e);
    }
  }

  @Override
  public synchronized void abort() {
    try {
      if (abortable != null) {
        abortable.abort(Runnable::run);
      }
    } catch (SQLException | RuntimeException e) {
      LOG.log(Level.WARNING, "The connection of a consumer that timed out could not be cut", e);
    }
  }

  @Override
  public void close() {
    keepAbortable(null);
    try (Connection kept = connection) {
      connection = null;
    } catch (SQLException e) {
      LOG.log(Level.DEBUG, "The transaction has ended, whatever became of its connection", e);
    }
  }

  private Sql sql() throws SQLException {
    Sql known = joined;
    if (known == null) {
      Connection taken = database.connect();
      connection = taken;
      // WildFly's handle waits for the request that is to be aborted. Its metadata leads past it.
      keepAbortable(taken.getMetaData().getConnection());
      known = database.joined(taken);
      joined = known;
    }
    return known;
  }

  private synchronized void keepAbortable(@Nullable Connection innermost) {
    abortable = innermost;
  }

  private boolean holdsReceipts(Sql sql) throws SQLException {
    return sql.statements().dialect().isIntact(sql.connection())
        || bind(sql.named("holds-receipts"), held).number().orElse(0) > 0;
  }

  /** Gives a statement the receipts as lists, and the one with the highest position by itself. */
  private Query bind(Query query, List<Receipt> receipts) {
    Long[] cursors = new Long[receipts.size()];
    Long[] positions = new Long[receipts.size()];
    Long[][] pairs = new Long[receipts.size()][];
    Arrays.setAll(cursors, i -> JdbcCursors.idOf(receipts.get(i).cursor()));
    Arrays.setAll(positions, i -> receipts.get(i).event().position());
    Arrays.setAll(pairs, i -> new Long[] {cursors[i], positions[i]});
    Receipt last =
        Collections.max(receipts, Comparator.comparingLong(receipt -> receipt.event().position()));
    return query
        .with("cursors", cursors)
        .with("positions", positions)
        .with("receipts", pairs)
        .with("mark", mark)
        .with("consumer", last.cursor().consumer())
        .with("cursor", JdbcCursors.idOf(last.cursor()))
        .with("position", last.event().position())
        .with("token", last.event().token());
  }
}

package io.outboxee.jpa.internal.jdbc;

import io.outboxee.spi.Receipts;
import io.outboxee.spi.StoreException;
import jakarta.transaction.TransactionSynchronizationRegistry;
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

/** The receipts of one consumer transaction. */
final class JdbcReceipts implements Receipts {

  private final Database database;
  private final TransactionSynchronizationRegistry transactions;
  private final long mark = ThreadLocalRandom.current().nextLong();
  private List<Receipt> held = List.of();

  JdbcReceipts(Database database, TransactionSynchronizationRegistry transactions) {
    this.database = database;
    this.transactions = transactions;
  }

  @Override
  public Set<Long> take(List<Receipt> receipts) {
    Set<Long> taken = new HashSet<>();
    Map<Long, Long> epochs = new HashMap<>();
    try {
      database.inCallersTransaction(
          sql -> {
            try {
              return bind(sql.named("take-receipts"), receipts)
                  .reading("taken", row -> taken.add(row.getLong("taken")))
                  .reading("epoch", row -> epochs.put(row.getLong("id"), row.getLong("epoch")))
                  .run();
            } finally {
              sql.named("after-receipts").run();
            }
          });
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
    held = receipts.stream().filter(receipt -> taken.contains(receipt.event().position())).toList();
    return taken;
  }

  @Override
  public void confirm() {
    if (transactions.getRollbackOnly()) {
      throw new IllegalStateException(
          "The consumer returned, but its transaction is marked for rollback or has timed out.");
    }
    String lost =
        "The consumer returned, but its transaction can no longer commit. It may have caught an SQL error: let that propagate.";
    try {
      if (!database.inCallersTransaction(this::holdsReceipts)) {
        throw new IllegalStateException(lost);
      }
    } catch (SQLException e) {
      throw new IllegalStateException(lost, e);
    }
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

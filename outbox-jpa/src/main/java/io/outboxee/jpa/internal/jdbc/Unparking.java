package io.outboxee.jpa.internal.jdbc;

import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;

/** Deletes parked rows with their receipts, and makes what is then first of each key due. */
final class Unparking {

  private final Sql sql;
  private final Query rows;
  private final Query receipts;
  private final Map<Long, Set<Long>> keys = new TreeMap<>();

  Unparking(Sql sql) {
    this.sql = sql;
    rows = sql.named("unpark");
    receipts = sql.named("drop-receipts");
  }

  /** The caller holds the lock on the partition's cursor. */
  void add(long consumer, int partition, List<Long> positions, Set<Long> keyHashes) {
    if (!positions.isEmpty()) {
      rows.with("consumer", consumer).with("positions", positions).add();
      receipts
          .with("cursor", JdbcCursors.idOf(consumer, partition))
          .with("positions", positions)
          .add();
    }
    if (!keyHashes.isEmpty()) {
      keys.computeIfAbsent(consumer, id -> new HashSet<>()).addAll(keyHashes);
    }
  }

  void run() throws SQLException {
    rows.runBatch();
    receipts.runBatch();
    for (var consumer : keys.entrySet()) {
      promote(consumer.getKey(), consumer.getValue());
    }
  }

  private void promote(long consumer, Set<Long> keyHashes) throws SQLException {
    Query promote = sql.named("promote");
    sql
        .named("next-in-turn")
        .with("consumer", consumer)
        .with("keyHashes", keyHashes)
        .list(row -> Sql.optional(row, "waiting"))
        .stream()
        .flatMapToLong(OptionalLong::stream)
        .forEach(position -> promote.with("consumer", consumer).with("position", position).add());
    promote.runBatch();
  }
}

package io.outboxee.jpa.internal.jdbc;

import java.sql.SQLException;
import java.util.List;
import java.util.Set;

/** Deletes parked rows with their receipts, and makes what is then first of each key due. */
final class Unparking {

  private final Query rows;
  private final Query receipts;
  private final Query promote;

  Unparking(Sql sql) {
    rows = sql.named("unpark");
    receipts = sql.named("drop-receipts");
    promote = sql.named("promote");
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
    keyHashes.forEach(keyHash -> promote.with("consumer", consumer).with("keyHash", keyHash).add());
  }

  void run() throws SQLException {
    rows.runBatch();
    receipts.runBatch();
    promote.runBatch();
  }
}

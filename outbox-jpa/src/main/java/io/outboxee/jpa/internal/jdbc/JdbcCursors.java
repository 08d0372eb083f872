package io.outboxee.jpa.internal.jdbc;

import io.outboxee.spi.Mark;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.Checkpoint;
import io.outboxee.spi.store.Cursor;
import io.outboxee.spi.store.CursorStore;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;

/** The cursors, and the parked rows and receipts that change with them. */
record JdbcCursors(KeptConnection connection) implements CursorStore {

  static long idOf(long consumer, int partition) {
    return consumer * StoredEvent.PARTITIONS + partition;
  }

  static long idOf(Cursor cursor) {
    return idOf(cursor.consumer(), cursor.partition());
  }

  private static int partitionOf(long id) {
    return (int) (id % StoredEvent.PARTITIONS);
  }

  static List<Long> idsOf(long consumer) {
    return IntStream.range(0, StoredEvent.PARTITIONS)
        .mapToObj(partition -> idOf(consumer, partition))
        .toList();
  }

  @Override
  public List<Cursor> claim(long consumer, Set<Integer> partitions, long node, long epoch) {
    return connection.transact(
        sql -> {
          Map<Cursor, OptionalLong> owners = new LinkedHashMap<>();
          Set<Long> nodes = new HashSet<>();
          sql.named("lock-to-claim")
              .with(
                  "cursors",
                  partitions.stream().map(partition -> idOf(consumer, partition)).toList())
              .reading("crashes", row -> owners.put(cursor(row), Sql.optional(row, "owner")))
              .reading("node_id", row -> nodes.add(row.getLong("node_id")))
              .run();
          List<Cursor> claimed = new ArrayList<>();
          Query claim = sql.named("claim");
          owners.forEach(
              (stored, owner) ->
                  stored
                      .claimedBy(node, epoch, owner, nodes)
                      .ifPresent(
                          cursor -> {
                            claimed.add(cursor);
                            state(claim, cursor).with("node", node).with("epoch", epoch).add();
                          }));
          requireRows(claim.runBatch(), claimed.size(), "claimed");
          return claimed;
        });
  }

  @Override
  public List<Checkpoint> save(Mark seen, List<Checkpoint> checkpoints) {
    return connection.transact(
        sql -> {
          Map<Long, Cursor> stored = new HashMap<>();
          sql.named("lock-cursors")
              .with(
                  "cursors",
                  checkpoints.stream().map(checkpoint -> idOf(checkpoint.from())).sorted().toList())
              .reading("crashes", row -> stored.put(row.getLong("id"), cursor(row)))
              .run();
          if (!HeadRow.read(sql, seen).head().continues()) {
            return checkpoints;
          }
          Set<Long> logged = loggedOfParked(sql, checkpoints);
          List<Checkpoint> fresh = new ArrayList<>();
          List<Checkpoint> refused = new ArrayList<>();
          for (Checkpoint checkpoint : checkpoints) {
            switch (checkpoint.against(stored.get(idOf(checkpoint.from())), logged)) {
              case SAVE -> fresh.add(checkpoint);
              case REFUSE -> refused.add(checkpoint);
              case REPEAT -> {}
            }
          }
          moveCursors(sql, fresh);
          ParkedChanges.apply(sql, fresh);
          if (fresh.stream().anyMatch(Checkpoint::release)) {
            sql.named("revise").run();
          }
          return refused;
        });
  }

  /** Which of the events that these checkpoints park are in the log. */
  private static Set<Long> loggedOfParked(Sql sql, List<Checkpoint> checkpoints)
      throws SQLException {
    Set<Long> parked = new HashSet<>();
    checkpoints.forEach(checkpoint -> parked.addAll(checkpoint.newlyParked()));
    return parked.isEmpty()
        ? parked
        : new HashSet<>(sql.named("logged").with("positions", parked).list(row -> row.getLong(1)));
  }

  private static void moveCursors(Sql sql, List<Checkpoint> checkpoints) throws SQLException {
    Query save = sql.named("save-cursor");
    Query addReceipts = sql.named("add-receipt");
    Query dropReceipts = sql.named("drop-passed-receipts");
    for (Checkpoint checkpoint : checkpoints) {
      state(save, checkpoint.to())
          .with("position", checkpoint.position())
          .with("release", checkpoint.release())
          .with("active", checkpoint.active())
          .with("delivered", checkpoint.delivered())
          .add();
      for (long position : checkpoint.finishedAhead()) {
        addReceipts.with("cursor", idOf(checkpoint.from())).with("position", position).add();
      }
      if (checkpoint.receipts()) {
        dropReceipts
            .with("cursor", idOf(checkpoint.from()))
            .with("after", checkpoint.from().position())
            .with("upTo", checkpoint.position())
            .with("parked", checkpoint.newlyParked())
            .add();
      }
    }
    requireRows(save.runBatch(), checkpoints.size(), "saved");
    addReceipts.runBatch();
    dropReceipts.runBatch();
  }

  @Override
  public Map<Integer, Set<Long>> receiptsAhead(long consumer) {
    Map<Integer, Set<Long>> receipts = new HashMap<>();
    connection.call(
        sql ->
            sql.named("receipts-ahead")
                .with("consumer", consumer)
                .reading(
                    "position",
                    row ->
                        receipts
                            .computeIfAbsent(partitionOf(row.getLong("id")), key -> new HashSet<>())
                            .add(row.getLong("position")))
                .run());
    return receipts;
  }

  @Override
  public List<Cursor> ownedBy(long node) {
    return connection.call(
        sql -> sql.named("owned-cursors").with("node", node).list(JdbcCursors::cursor));
  }

  @Override
  public List<Progress> progress(long consumer) {
    return connection.call(
        sql ->
            sql.named("progress")
                .with("cursors", idsOf(consumer))
                .list(
                    row ->
                        new Progress(
                            row.getLong("position"),
                            row.getString("name"),
                            Sql.optional(row, "active_at"),
                            row.getLong("delivered"))));
  }

  @Override
  public List<Tally> tally(long consumer, long after, long upTo) {
    var rows = new EventRows();
    return connection.call(
        sql ->
            sql.named("tally")
                .with("firstCursor", idOf(consumer, 0))
                .with("after", after)
                .with("upTo", upTo)
                .list(
                    row ->
                        new Tally(
                            row.getInt("part"),
                            rows.kind(row),
                            row.getString("topic"),
                            row.getLong("total"),
                            row.getLong("pending"),
                            row.getLong("oldest_age"))));
  }

  private static Query state(Query query, Cursor cursor) {
    return query
        .with("cursor", idOf(cursor))
        .with("version", cursor.version())
        .with("crashes", cursor.crashes());
  }

  private static Cursor cursor(ResultSet row) throws SQLException {
    long id = row.getLong("id");
    return new Cursor(
        id / StoredEvent.PARTITIONS,
        partitionOf(id),
        row.getLong("epoch"),
        row.getLong("version"),
        row.getLong("position"),
        row.getInt("crashes"));
  }

  static void requireRows(int rows, int expected, String verb) throws SQLException {
    if (rows != expected) {
      throw new SQLException(
          rows + " rows were " + verb + " where " + expected + " should have been");
    }
  }
}

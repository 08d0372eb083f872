package io.outboxee.jpa.internal.jdbc;

import io.outboxee.spi.Logged;
import io.outboxee.spi.Mark;
import io.outboxee.spi.store.LogStore;
import io.outboxee.spi.store.PassRows.Row;
import io.outboxee.support.Pages;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What one connection knows of PostgreSQL's staged rows: where to look for them without walking
 * over deleted ones, and whether a pass can take a single request.
 */
final class PgStaged {

  /**
   * Every staged row that the snapshot saw is gone, up to the id. Transaction ids mean nothing
   * after a restore, so this holds only in one era: the life of one server process and one table
   * file.
   */
  private record Bound(String snapshot, long id, String era) {
    static final Bound NONE = new Bound("1:1:", 0, "");
  }

  /** A sweep of the whole table waits this many times as long as the last one took. */
  private static final int SWEEP_PAUSE = 100;

  private long sweepAt = System.nanoTime();
  private Bound bound = Bound.NONE;
  private Bound lastPick = Bound.NONE;

  /** Whether the rows picked last could all simply be appended, as the next likely can. */
  private boolean plain;

  List<Row> pick(Sql sql) throws SQLException {
    List<Row> rows =
        afterBound(sql, "pick-staged")
            .list(
                row -> {
                  if (row.getLong("id") == 0) {
                    lastPick = new Bound(row.getString("snapshot"), 0, row.getString("era"));
                  }
                  return JdbcPassRows.row(row);
                });
    if (!bound.equals(Bound.NONE) && !bound.era().equals(lastPick.era())) {
      bound = Bound.NONE;
      return pick(sql);
    }
    plain =
        rows.stream().allMatch(row -> row.givenId().isEmpty() && row.dueAt() == 0)
            && rows.stream().mapToLong(Row::bytes).sum() <= Pages.MAX_BYTES;
    return rows.subList(1, rows.size());
  }

  /**
   * Picks without the bound. That hides rows which were copied in with the transaction ids of
   * another cluster, as by logical replication.
   */
  List<Row> sweep(Sql sql) throws SQLException {
    long start = System.nanoTime();
    if (start - sweepAt < 0) {
      return pick(sql);
    }
    bound = Bound.NONE;
    List<Row> rows = pick(sql);
    sweepAt = start + SWEEP_PAUSE * (System.nanoTime() - start);
    return rows;
  }

  void movedUpTo(long id) {
    bound = new Bound(lastPick.snapshot(), id, lastPick.era());
  }

  Optional<LogStore.Pass> sequencePlain(Sql sql, Mark seen, long token, int readBytes)
      throws SQLException {
    if (!plain) {
      return Optional.empty();
    }
    List<Logged> read = new ArrayList<>();
    var rows = new EventRows();
    Query pass =
        afterBound(sql, "sequence-plain")
            .with("era", bound.era())
            .with("token", token)
            .with("mostBytes", Pages.MAX_BYTES)
            .with("after", seen.position())
            .with("upTo", seen.position() + (readBytes > 0 ? LogStore.PAGE : 0))
            .with("maxBytes", readBytes)
            .reading("snapshot", this::noteMove)
            .reading("payload", row -> read.add(rows.logged(row)));
    // The driver begins the transaction in the same request, and the entry commits it.
    sql.connection().setAutoCommit(false);
    LogStore.Head head = HeadRow.from(pass, seen).head();
    sql.connection().commit();
    sql.connection().setAutoCommit(true);
    return plain
        ? Optional.of(new LogStore.Pass(head, bound.id() < Long.MAX_VALUE, read))
        : Optional.empty();
  }

  private void noteMove(ResultSet row) throws SQLException {
    plain = row.getBoolean("plain");
    if (plain) {
      long id = row.getInt("total") == LogStore.PAGE ? row.getLong("last_id") : Long.MAX_VALUE;
      bound = new Bound(row.getString("snapshot"), id, bound.era());
    }
  }

  private Query afterBound(Sql sql, String name) {
    return sql.named(name)
        .with("staged", sql.statements().names().table("staged"))
        .with("snapshot", bound.snapshot())
        .with("bound", bound.id());
  }
}

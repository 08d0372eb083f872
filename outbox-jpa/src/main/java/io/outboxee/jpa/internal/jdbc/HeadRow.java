package io.outboxee.jpa.internal.jdbc;

import io.outboxee.spi.Mark;
import io.outboxee.spi.store.LogStore;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/**
 * The head, as read at one instant.
 *
 * @param now that instant, on the database's clock
 */
record HeadRow(LogStore.Head head, long now) {

  static HeadRow read(Sql sql, Mark seen) throws SQLException {
    return from(sql.named("head"), seen);
  }

  /** Takes the sequencer's lock until the transaction ends. */
  static HeadRow lock(Sql sql, Mark seen) throws SQLException {
    List<Integer> locked = new ArrayList<>(1);
    HeadRow head =
        from(sql.named("lock-head").reading("id", row -> locked.add(row.getInt(1))), seen);
    if (locked.isEmpty()) {
      throw new SQLException("The outbox's head was replaced, as by a restore. Try again.");
    }
    return head;
  }

  /** Runs an entry that has the head among its results. */
  static HeadRow from(Query query, Mark seen) throws SQLException {
    List<HeadRow> rows = new ArrayList<>(1);
    query
        .with("seen", seen.position())
        .reading("first_expiry", row -> rows.add(of(row, seen)))
        .run();
    if (rows.isEmpty()) {
      throw new Missing();
    }
    return rows.get(0);
  }

  private static HeadRow of(ResultSet row, Mark seen) throws SQLException {
    long now = row.getLong("now_at");
    var floor = new Mark(row.getLong("floor_position"), row.getLong("floor_token"));
    return new HeadRow(
        new LogStore.Head(
            new Mark(row.getLong("position"), row.getLong("token")),
            floor,
            row.getLong("revision"),
            seen.equals(floor)
                || Sql.optional(row, "seen_token").equals(OptionalLong.of(seen.token())),
            Sql.optional(row, "next_due_at").stream().map(dueAt -> dueAt - now).findAny(),
            Sql.optional(row, "first_expiry").orElse(Long.MAX_VALUE) < now),
        now);
  }

  /** The head's table is empty. */
  static final class Missing extends SQLException {
    static final String MESSAGE =
        "The outbox's head table has lost its row, but its other tables are not empty. Restore them"
            + " from a backup. To start afresh and lose all events, empty them all.";

    Missing() {
      super(MESSAGE);
    }
  }
}

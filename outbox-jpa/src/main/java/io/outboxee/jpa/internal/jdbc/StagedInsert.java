package io.outboxee.jpa.internal.jdbc;

import io.outboxee.spi.Staged;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** Inserts events into the staged table, in as few requests as every database accepts. */
final class StagedInsert {

  /** Few enough for any database's limit on parameters and for the drivers' statement caches. */
  static final int MAX_EVENTS = 100;

  private static final int MAX_BYTES = 1 << 20;

  /** The most bytes that a character of a header takes in its row. */
  private static final int MAX_ESCAPE = 9;

  private StagedInsert() {}

  /**
   * The most bytes that one request takes: one that was nearly full, one more event, and the names
   * of all. A driver may send two characters for each byte.
   */
  static int largestRequest(int maxPayload) {
    return 2 * (MAX_BYTES + maxPayload + 2 * MAX_BYTES);
  }

  static void all(Sql sql, List<Staged> events) throws SQLException {
    for (int from = 0, to; from < events.size(); from = to) {
      to = endOfRequest(events, from);
      try (PreparedStatement insert =
          sql.connection().prepareStatement(sql.statements().stageInsert(to - from))) {
        run(sql, insert, events.subList(from, to));
      }
    }
  }

  /** Inserts one event, and returns the id of its row. */
  static long one(Sql sql, Staged event) throws SQLException {
    try (PreparedStatement insert =
        sql.connection().prepareStatement(sql.statements().stageInsert(1), new String[] {"id"})) {
      run(sql, insert, List.of(event));
      try (ResultSet keys = insert.getGeneratedKeys()) {
        keys.next();
        return keys.getLong(1);
      }
    }
  }

  /** The failure of a transaction whose earlier work the database has undone. */
  static SQLException undone() {
    return new SQLException(
        "The database has rolled the transaction back, as after a deadlock, and the application"
            + " went on. Let such an SQLException propagate, and repeat the whole transaction.");
  }

  private static int endOfRequest(List<Staged> events, int from) {
    int to = from;
    for (int bytes = 0; to < events.size() && to - from < MAX_EVENTS && bytes < MAX_BYTES; to++) {
      int payload = events.get(to).event().payload().length;
      bytes += payload + MAX_ESCAPE * (events.get(to).event().weight() - payload);
    }
    return to;
  }

  private static void run(Sql sql, PreparedStatement insert, List<Staged> events)
      throws SQLException {
    int index = 0;
    for (Staged event : events) {
      index = EventRows.bind(sql.statements().dialect(), insert, index, event);
    }
    int rows = insert.executeUpdate();
    if (rows == 0) {
      throw undone(); // The statement has a condition for this, where the database needs one.
    }
    if (rows != events.size()) {
      throw new SQLException(rows + " of " + events.size() + " rows were inserted");
    }
  }
}

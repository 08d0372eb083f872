package io.outboxee.jpa.internal.jdbc;

import io.outboxee.spi.Logged;
import io.outboxee.spi.Mark;
import io.outboxee.spi.store.LogStore;
import io.outboxee.spi.store.LogStore.Head;
import io.outboxee.support.Pages;
import io.outboxee.support.Sequencing;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The log, and the sequencer that fills it. */
record JdbcLog(KeptConnection connection) implements LogStore {

  @Override
  public Head head(Mark seen) {
    Head head = connection.call(sql -> HeadRow.read(sql, seen).head());
    lookAgainIfRestored(head);
    return head;
  }

  /** A restore can bring back staged rows that this connection has already moved. */
  private void lookAgainIfRestored(Head head) {
    if (!head.continues()) {
      connection.attachment().movedUpTo(0);
    }
  }

  @Override
  public boolean hasStaged() {
    return connection.call(
        sql -> {
          boolean any = !connection.attachment().sweepStaged(sql).isEmpty();
          if (!any) {
            connection.attachment().movedUpTo(Long.MAX_VALUE);
          }
          return any;
        });
  }

  @Override
  public Pass sequence(Mark seen, long token, Duration dedupWindow, int readBytes) {
    Pass pass =
        connection
            .call(sql -> connection.attachment().sequencePlain(sql, seen, token, readBytes))
            .orElseGet(
                () ->
                    connection.transact(
                        sql ->
                            Sequencing.pass(
                                new JdbcPassRows(sql, connection.attachment(), seen, token),
                                token,
                                dedupWindow)));
    lookAgainIfRestored(pass.head());
    return pass;
  }

  @Override
  public List<Logged> read(long after, long upTo, int maxBytes) {
    return connection.call(
        sql ->
            sql.named("read")
                .with("after", after)
                .with("upTo", upTo)
                .with("maxBytes", maxBytes)
                .list(new EventRows()::logged));
  }

  @Override
  public Optional<Mark> markAt(long position) {
    return connection.call(
        sql ->
            sql
                .named("token-at")
                .with("position", position)
                .list(row -> new Mark(position, row.getLong(1)))
                .stream()
                .findAny());
  }

  @Override
  public boolean purge(Duration retention) {
    if (connection
        .call(sql -> purgeable(sql, HeadRow.read(sql, Mark.START), retention))
        .isEmpty()) {
      return false;
    }
    return connection.transact(
        sql -> {
          HeadRow locked = HeadRow.lock(sql, Mark.START);
          Optional<Mark> floor = purgeable(sql, locked, retention);
          if (floor.isPresent()) {
            sql.named("purge")
                .with("floor", locked.head().floor().position())
                .with("position", floor.get().position())
                .with("token", floor.get().token())
                .run();
          }
          return floor.isPresent();
        });
  }

  private static Optional<Mark> purgeable(Sql sql, HeadRow head, Duration retention)
      throws SQLException {
    record Old(Mark mark, int bytes) {}
    List<Old> rows =
        sql.named("purgeable")
            .with("floor", head.head().floor().position())
            .with("age", retention.toMillis())
            .list(
                row ->
                    new Old(
                        new Mark(row.getLong("position"), row.getLong("token")),
                        row.getInt("bytes")));
    return Pages.withinBytes(rows, Old::bytes).stream()
        .map(Old::mark)
        .reduce((first, last) -> last);
  }

  @Override
  public boolean forgetIds(Duration dedupWindow) {
    long age = dedupWindow.toMillis();
    List<String> old =
        connection.call(sql -> sql.named("old-ids").with("age", age).list(row -> row.getString(1)));
    return !old.isEmpty()
        && connection.transact(
            sql -> {
              HeadRow.lock(sql, Mark.START);
              return sql.named("forget-ids")
                      .with("digests", old.toArray(String[]::new))
                      .with("age", age)
                      .run()
                  > 0;
            });
  }

  @Override
  public long erasures() {
    return connection.call(sql -> sql.named("erasures").number().orElseThrow());
  }
}

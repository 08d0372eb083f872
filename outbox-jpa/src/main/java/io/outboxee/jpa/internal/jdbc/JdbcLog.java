package io.outboxee.jpa.internal.jdbc;

import static java.util.Objects.requireNonNull;

import io.outboxee.spi.Logged;
import io.outboxee.spi.Mark;
import io.outboxee.spi.store.LogStore;
import io.outboxee.spi.store.LogStore.Head;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** The log, and the sequencer that fills it. */
record JdbcLog(KeptConnection connection) implements LogStore {

  /** The most that one transaction copies or deletes, so that the sequencer's lock is short. */
  static final long MAX_BYTES = 8 << 20;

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
            .orElseGet(() -> sequenceStepByStep(seen, token, dedupWindow));
    lookAgainIfRestored(pass.head());
    return pass;
  }

  private Pass sequenceStepByStep(Mark seen, long token, Duration dedupWindow) {
    return connection.transact(
        sql -> {
          HeadRow locked = HeadRow.lock(sql, seen);
          if (locked.head().nextDueIn().orElse(1) <= 0) {
            List<StagedRow> picked =
                sql.named("pick-delayed").with("now", locked.now()).list(StagedRow::of);
            List<StagedRow> due = bounded(picked, StagedRow::bytes);
            Head head = append(sql.named("append-delayed"), locked, token, due, due);
            if (isCutShort(picked, due)) {
              return new Pass(head, true);
            }
            locked = new HeadRow(HeadRow.read(sql, seen).head(), locked.now());
          }
          return sequenceStaged(sql, locked, token, dedupWindow);
        });
  }

  private Pass sequenceStaged(Sql sql, HeadRow locked, long token, Duration dedupWindow)
      throws SQLException {
    List<StagedRow> picked = connection.attachment().pickStaged(sql);
    List<StagedRow> taken = bounded(picked, StagedRow::bytes);
    boolean more = isCutShort(picked, taken);
    connection.attachment().movedUpTo(more ? taken.get(taken.size() - 1).id() : Long.MAX_VALUE);
    Map<Boolean, List<StagedRow>> byDelay =
        withoutRepeats(sql, taken, locked.now(), dedupWindow).stream()
            .collect(Collectors.partitioningBy(row -> row.dueAt() > locked.now()));
    List<StagedRow> delayed = requireNonNull(byDelay.get(true));
    if (!delayed.isEmpty()) {
      connection.attachment().delay(sql, ids(delayed));
    }
    Head head =
        append(
            sql.named("append-staged"), locked, token, taken, requireNonNull(byDelay.get(false)));
    OptionalLong nextDueIn =
        LongStream.concat(
                head.nextDueIn().stream(),
                delayed.stream().mapToLong(row -> row.dueAt() - locked.now()))
            .min();
    return new Pass(head.with(head.end(), nextDueIn), more);
  }

  private static List<StagedRow> withoutRepeats(
      Sql sql, List<StagedRow> rows, long now, Duration window) throws SQLException {
    String[] digests =
        rows.stream().map(StagedRow::givenId).filter(id -> !id.isEmpty()).toArray(String[]::new);
    if (digests.length == 0) {
      return rows;
    }
    Set<String> seen =
        new HashSet<>(
            sql.named("seen-ids")
                .with("digests", digests)
                .with("since", now - window.toMillis())
                .list(row -> row.getString(1)));
    String[] fresh =
        Arrays.stream(digests)
            .distinct()
            .filter(digest -> !seen.contains(digest))
            .toArray(String[]::new);
    sql.named("remember-ids").with("digests", fresh).with("now", now).run();
    return rows.stream().filter(row -> row.givenId().isEmpty() || seen.add(row.givenId())).toList();
  }

  /** Deletes the rows that were taken, and gives some of them the next positions. */
  private static Head append(
      Query move, HeadRow locked, long token, List<StagedRow> taken, List<StagedRow> appended)
      throws SQLException {
    Head head = locked.head();
    if (taken.isEmpty()) {
      return head;
    }
    int rows =
        move.with("position", head.end().position())
            .with("token", token)
            .with("now", locked.now())
            .with("taken", ids(taken))
            .with("appended", ids(appended))
            .with("count", appended.size())
            .run();
    if (rows != appended.size()) {
      throw new SQLException("The sequencer moved " + rows + " of " + appended.size() + " events");
    }
    return rows == 0
        ? head
        : head.with(new Mark(head.end().position() + rows, token), head.nextDueIn());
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
    return bounded(rows, Old::bytes).stream().map(Old::mark).reduce((first, last) -> last);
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

  private static <T> List<T> bounded(List<T> rows, ToIntFunction<T> size) {
    int count = 0;
    for (long bytes = 0; count < rows.size() && bytes < MAX_BYTES; count++) {
      bytes += size.applyAsInt(rows.get(count));
    }
    return rows.subList(0, count);
  }

  private static boolean isCutShort(List<StagedRow> picked, List<StagedRow> taken) {
    return picked.size() == PAGE || taken.size() < picked.size();
  }

  private static List<Long> ids(List<StagedRow> rows) {
    return rows.stream().map(StagedRow::id).toList();
  }
}

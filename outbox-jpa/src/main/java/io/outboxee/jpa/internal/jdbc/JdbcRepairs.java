package io.outboxee.jpa.internal.jdbc;

import io.outboxee.EventSearch;
import io.outboxee.Failures;
import io.outboxee.spi.Mark;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.ConsumerStore;
import io.outboxee.spi.store.Interest;
import io.outboxee.spi.store.LogStore;
import io.outboxee.spi.store.RepairStore;
import io.outboxee.spi.store.RepairStore.Rewind;
import io.outboxee.support.Pages;
import io.outboxee.support.RewindStep;
import io.outboxee.support.Summaries;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Changes rows for an operator. Parked rows change under the locks of their consumer's cursors, so
 * that an owner that parks an event behind one of them sees the change.
 *
 * <p>Delivery waits for those locks and for the head's. So a search runs before its transaction,
 * and a transaction takes one {@linkplain Pages page} of rows by their primary keys.
 */
record JdbcRepairs(KeptConnection connection) implements RepairStore {

  private record Row(long position, long keyHash, boolean dead, long cause, int bytes) {
    static Row of(ResultSet row) throws SQLException {
      return new Row(
          row.getLong("position"),
          row.getLong("key_hash"),
          row.getInt("dead") == 1,
          row.getLong("cause"),
          row.getInt("bytes"));
    }
  }

  /** A row of the log or of the delayed events, by its primary key. */
  private record Sized(long key, int bytes) {}

  /** What is done to the chosen rows. */
  private interface Change {
    void apply(Sql sql, long consumer, List<Row> rows) throws SQLException;
  }

  @Override
  public void setPaused(long consumer, boolean paused) {
    setOfConsumer("set-paused", consumer, query -> query.with("paused", paused));
  }

  @Override
  public void setInterest(long consumer, Interest interest) {
    String text = JdbcConsumers.format(interest);
    setOfConsumer("set-interest", consumer, query -> query.with("interest", text));
  }

  private void setOfConsumer(String statement, long consumer, UnaryOperator<Query> value) {
    new JdbcConsumers(connection)
        .revise(sql -> value.apply(sql.named(statement).with("consumer", consumer)).run());
  }

  @Override
  public boolean retry(long consumer, long position) {
    return changeOne(consumer, position, JdbcRepairs::makeDue);
  }

  @Override
  public List<Long> retry(long consumer, Failures which) {
    return changeFailures(consumer, which, JdbcRepairs::makeDue);
  }

  @Override
  public boolean discard(long consumer, long position) {
    return changeOne(consumer, position, JdbcRepairs::unpark);
  }

  @Override
  public List<Long> discard(long consumer, Failures which) {
    return changeFailures(consumer, which, JdbcRepairs::unpark);
  }

  private boolean changeOne(long consumer, long position, Change change) {
    Function<Sql, Query> one =
        sql -> sql.named("failed-at").with("consumer", consumer).with("position", position);
    return !changeFound(consumer, one, change).isEmpty();
  }

  private List<Long> changeFailures(long consumer, Failures which, Change change) {
    return changeFound(
        consumer,
        sql -> JdbcSearch.failures(sql, "to-repair", consumer, which, LogStore.PAGE),
        change);
  }

  /**
   * Searches without a lock, and then changes the rows that are still as they were found. If none
   * of them is, it searches again.
   */
  private List<Long> changeFound(long consumer, Function<Sql, Query> search, Change change) {
    while (true) {
      List<Row> found =
          Pages.first(connection.call(sql -> search.apply(sql).list(Row::of)), Row::bytes);
      if (found.isEmpty()) {
        return List.of();
      }
      List<Long> changed = connection.transact(sql -> changeIfSame(sql, consumer, found, change));
      if (!changed.isEmpty()) {
        return changed;
      }
    }
  }

  private static List<Long> changeIfSame(Sql sql, long consumer, List<Row> found, Change change)
      throws SQLException {
    Set<Row> current = Set.copyOf(lockAndRead(sql, consumer, positions(found)));
    List<Row> same = found.stream().filter(current::contains).toList();
    if (!same.isEmpty()) {
      change.apply(sql, consumer, same);
      sql.named("revise").run();
    }
    return positions(same);
  }

  private static List<Row> lockAndRead(Sql sql, long consumer, Collection<Long> positions)
      throws SQLException {
    sql.named("lock-cursors").with("cursors", JdbcCursors.idsOf(consumer)).run();
    return sql.named("parked-among")
        .with("consumer", consumer)
        .with("positions", positions)
        .list(Row::of);
  }

  private static List<Long> positions(List<Row> rows) {
    return rows.stream().map(Row::position).toList();
  }

  private static void makeDue(Sql sql, long consumer, List<Row> rows) throws SQLException {
    Query retry = sql.named("retry");
    rows.forEach(row -> retry.with("consumer", consumer).with("position", row.position()).add());
    retry.runBatch();
  }

  private static void unpark(Sql sql, long consumer, List<Row> rows) throws SQLException {
    var removal = new Unparking(sql);
    rows.stream()
        .collect(Collectors.groupingBy(row -> StoredEvent.partitionOf(row.keyHash())))
        .forEach(
            (partition, some) ->
                removal.add(
                    consumer,
                    partition,
                    some.stream().map(Row::position).toList(),
                    some.stream().map(Row::keyHash).collect(Collectors.toSet())));
    removal.run();
  }

  /** The head's lock keeps retention from purging what the cursors go back to. */
  @Override
  public Rewind rewind(long consumer, long from, long epoch) {
    List<Long> cursors = JdbcCursors.idsOf(consumer);
    return connection.transact(
        sql -> {
          sql.named("lock-cursors").with("cursors", cursors).run();
          long start = RewindStep.startOf(from, HeadRow.lock(sql, Mark.START).head().floor());
          Query allowed =
              sql.named("may-rewind").with("consumer", consumer).with("cursors", cursors);
          if (allowed.number().orElse(0) == 0) {
            return Rewind.REFUSED;
          }
          List<RewindStep.Parked> parked =
              sql.named("parked-from")
                  .with("consumer", consumer)
                  .with("start", start)
                  .with("limit", LogStore.PAGE)
                  .list(row -> new RewindStep.Parked(row.getLong("position"), row.getInt("bytes")));
          RewindStep step = RewindStep.towards(start, parked);
          sql.named("unpark").with("consumer", consumer).with("positions", step.dropped()).run();
          moveBack(sql, cursors, step.start(), epoch);
          return step.outcome();
        });
  }

  private static void moveBack(Sql sql, List<Long> cursors, long start, long epoch)
      throws SQLException {
    for (String name : List.of("rewind-cursor", "rewind-receipts")) {
      Query query = sql.named(name);
      cursors.forEach(
          id -> query.with("cursor", id).with("start", start).with("epoch", epoch).add());
      query.runBatch();
    }
    sql.named("revise").run();
  }

  @Override
  public int eraseDelayed(EventSearch search) {
    List<Sized> found = new ArrayList<>();
    connection.call(
        sql ->
            JdbcSearch.matching(sql.named("find-delayed"), search, LogStore.PAGE)
                .reading(
                    "event_key",
                    row -> {
                      if (Summaries.fits(JdbcSearch.delayed(row), search)) {
                        found.add(new Sized(row.getLong("id"), row.getInt("bytes")));
                      }
                    })
                .run());
    List<Long> ids = firstPage(found);
    if (ids.isEmpty()) {
      return 0;
    }
    int erased =
        connection.transact(
            sql -> {
              HeadRow.lock(sql, Mark.START);
              int rows = sql.named("erase-delayed").with("ids", ids).run();
              sql.named("revise").run();
              return rows;
            });
    // All of these fell due meanwhile, but others may not have.
    return erased > 0 ? erased : eraseDelayed(search);
  }

  private static List<Long> firstPage(List<Sized> rows) {
    return Pages.first(rows, Sized::bytes).stream().map(Sized::key).toList();
  }

  /** The log goes first, so that an owner that parks one of these later copies its tombstone. */
  @Override
  public void erase(Set<Long> positions) {
    List<Sized> logged =
        connection.call(
            sql ->
                sql.named("logged-sizes")
                    .with("positions", positions)
                    .list(row -> new Sized(row.getLong("position"), row.getInt("bytes"))));
    int done = 0;
    do {
      List<Long> page = firstPage(logged.subList(done, logged.size()));
      connection.transact(sql -> eraseLogged(sql, page));
      done += page.size();
    } while (done < logged.size());
    for (ConsumerStore.Entry entry : new JdbcConsumers(connection).all()) {
      boolean more;
      do {
        more = connection.transact(sql -> eraseSomeParked(sql, entry.id(), positions));
      } while (more);
    }
  }

  private static int eraseLogged(Sql sql, List<Long> positions) throws SQLException {
    HeadRow.lock(sql, Mark.START);
    Query erase = sql.named("erase-logged");
    positions.forEach(
        position -> erase.with("nothing", new byte[0]).with("position", position).add());
    erase.runBatch();
    return sql.named("count-erasure").run();
  }

  /** Deletes a page of a consumer's parked copies, and tells whether it has more. */
  private static boolean eraseSomeParked(Sql sql, long consumer, Set<Long> positions)
      throws SQLException {
    List<Row> rows = lockAndRead(sql, consumer, positions);
    List<Row> page = Pages.first(rows, Row::bytes);
    if (!page.isEmpty()) {
      unpark(sql, consumer, page);
      sql.named("count-erasure").run();
    }
    return page.size() < rows.size();
  }

  /** Hops from each consumer's parked events to the next one's, and so reads one row of each. */
  @Override
  public OptionalLong removedWithLeftovers() {
    return connection.call(
        sql -> {
          OptionalLong next = OptionalLong.of(0);
          do {
            next = sql.named("next-with-parked").with("after", next.getAsLong()).number();
          } while (next.isPresent() && exists(sql, next.getAsLong()));
          return next;
        });
  }

  private static boolean exists(Sql sql, long consumer) throws SQLException {
    return sql.named("count-consumer").with("consumer", consumer).number().orElse(0) > 0;
  }

  @Override
  public long deleteLeftovers(long consumer, long upTo) {
    return connection.transact(
        sql -> {
          List<Sized> rows =
              sql.named("leftovers")
                  .with("consumer", consumer)
                  .with("upTo", upTo)
                  .with("limit", LogStore.PAGE)
                  .list(row -> new Sized(row.getLong("position"), row.getInt("bytes")));
          List<Long> positions = firstPage(rows);
          if (positions.isEmpty()) {
            return 0L;
          }
          sql.named("unpark").with("consumer", consumer).with("positions", positions).run();
          return Collections.min(positions) - 1;
        });
  }
}

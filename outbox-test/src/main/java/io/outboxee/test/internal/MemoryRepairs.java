package io.outboxee.test.internal;

import io.outboxee.EventSearch;
import io.outboxee.Failures;
import io.outboxee.spi.Logged;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.Cursor;
import io.outboxee.spi.store.Interest;
import io.outboxee.spi.store.LogStore;
import io.outboxee.spi.store.RepairStore;
import io.outboxee.spi.store.RepairStore.Rewind;
import io.outboxee.support.Pages;
import io.outboxee.support.RewindStep;
import io.outboxee.test.internal.Tables.ConsumerRow;
import io.outboxee.test.internal.Tables.ParkedRow;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** What an operator changes in memory. */
record MemoryRepairs(Tables tables) implements RepairStore {

  @Override
  public void setPaused(long consumer, boolean paused) {
    tables.revise(() -> tables.consumer(consumer).paused = paused);
  }

  @Override
  public void setInterest(long consumer, Interest interest) {
    tables.revise(() -> tables.consumer(consumer).interest = interest);
  }

  @Override
  public boolean retry(long consumer, long position) {
    return changeFailed(
        consumer,
        position,
        (rows, row) -> {
          row.attempts = 0;
          row.deaths = 0;
          row.dead = false;
          row.dueAt = 0;
        });
  }

  @Override
  public List<Long> retry(long consumer, Failures which) {
    return change(consumer, which, this::retry);
  }

  @Override
  public boolean discard(long consumer, long position) {
    return changeFailed(consumer, position, (rows, row) -> rows.unpark(position));
  }

  @Override
  public List<Long> discard(long consumer, Failures which) {
    return change(consumer, which, this::discard);
  }

  private boolean changeFailed(
      long consumer, long position, BiConsumer<ConsumerRow, ParkedRow> change) {
    return tables.read(
        () -> {
          ConsumerRow rows = tables.consumer(consumer);
          ParkedRow row = rows.parked.get(position);
          if (row == null || row.error.isEmpty()) {
            return false;
          }
          tables.revise(() -> change.accept(rows, row));
          return true;
        });
  }

  private List<Long> change(long consumer, Failures which, BiPredicate<Long, Long> one) {
    return tables.read(
        () ->
            positions(MemorySearch.failures(tables.consumer(consumer), which)).stream()
                .filter(position -> one.test(consumer, position))
                .toList());
  }

  private static List<Long> positions(Stream<ParkedRow> rows) {
    return Pages.first(rows.limit(LogStore.PAGE).toList(), ParkedRow::bytes).stream()
        .map(row -> row.logged.position())
        .toList();
  }

  @Override
  public Rewind rewind(long consumer, long from, long epoch) {
    synchronized (tables) {
      ConsumerRow rows = tables.consumer(consumer);
      if (!rows.paused
          || new MemoryCursors(tables)
              .progress(consumer).stream().anyMatch(row -> row.owner() != null)) {
        return Rewind.REFUSED;
      }
      long start = RewindStep.startOf(from, tables.floor);
      RewindStep step =
          RewindStep.towards(
              start,
              rows.parked.tailMap(start, true).descendingMap().values().stream()
                  .limit(LogStore.PAGE)
                  .map(row -> new RewindStep.Parked(row.logged.position(), row.bytes()))
                  .toList());
      step.dropped().forEach(rows::unpark);
      tables.revise(() -> moveBack(rows, step.start() - 1, epoch));
      return step.outcome();
    }
  }

  private static void moveBack(ConsumerRow rows, long position, long epoch) {
    rows.receipts.tailMap(position, false).clear();
    for (Tables.CursorRow row : rows.cursors.values()) {
      Cursor old = row.cursor;
      row.owner = OptionalLong.empty();
      row.cursor =
          new Cursor(
              old.consumer(),
              old.partition(),
              epoch,
              old.version() + 1,
              Math.min(old.position(), position),
              0);
    }
  }

  @Override
  public int eraseDelayed(EventSearch search) {
    synchronized (tables) {
      List<Tables.Waiting> rows =
          tables.delayed.stream()
              .filter(row -> MemorySearch.matches(row.staged().event(), search))
              .limit(LogStore.PAGE)
              .toList();
      rows.forEach(row -> tables.revise(() -> tables.delayed.remove(row)));
      return rows.size();
    }
  }

  @Override
  public void erase(Set<Long> positions) {
    tables.revise(
        () -> {
          for (long position : positions) {
            tables.log.computeIfPresent(
                position, (key, row) -> new Tables.LogRow(tombstone(row.logged()), row.loggedAt()));
            tables.consumers.values().stream()
                .filter(consumer -> consumer.parked.containsKey(position))
                .forEach(consumer -> consumer.unpark(position));
          }
          tables.erasures++;
        });
  }

  private static Logged tombstone(Logged logged) {
    StoredEvent event = logged.event();
    return new Logged(
        logged.position(),
        logged.token(),
        logged.publishedAt(),
        new StoredEvent(
            event.id(),
            event.kind(),
            StoredEvent.ERASED,
            null,
            event.keyHash(),
            Map.of(),
            new byte[0]));
  }

  @Override
  public OptionalLong removedWithLeftovers() {
    return tables.read(() -> tables.leftovers.keySet().stream().mapToLong(id -> id).findFirst());
  }

  @Override
  public long deleteLeftovers(long consumer, long upTo) {
    synchronized (tables) {
      NavigableSet<Long> left = tables.leftovers.getOrDefault(consumer, new TreeSet<>());
      List<Long> page =
          left.headSet(upTo, true).descendingSet().stream().limit(LogStore.PAGE).toList();
      page.forEach(left::remove);
      tables.leftovers.remove(consumer, Set.of());
      return page.isEmpty() ? 0 : Collections.min(page) - 1;
    }
  }
}

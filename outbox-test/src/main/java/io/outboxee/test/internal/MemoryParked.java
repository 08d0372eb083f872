package io.outboxee.test.internal;

import io.outboxee.spi.store.ParkedStore;
import io.outboxee.test.internal.Tables.ConsumerRow;
import io.outboxee.test.internal.Tables.ParkedRow;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The parked events in memory. */
record MemoryParked(Tables tables) implements ParkedStore {

  @Override
  public Set<Long> keysAmong(long consumer, Set<Long> keyHashes) {
    return with(
        consumer,
        rows -> keyHashes.stream().filter(rows.queues::containsKey).collect(Collectors.toSet()));
  }

  @Override
  public Set<Long> positionsAmong(long consumer, Set<Long> positions) {
    return with(
        consumer,
        rows -> positions.stream().filter(rows.parked::containsKey).collect(Collectors.toSet()));
  }

  @Override
  public Due due(long consumer, Set<Integer> partitions, int limit) {
    long now = tables.now();
    return with(
        consumer,
        rows ->
            new Due(
                slots(
                    rows,
                    rows.owed()
                        .filter(
                            row ->
                                row.dueAt <= now
                                    && partitions.contains(row.logged.event().partition()))
                        .sorted(Comparator.comparingLong(row -> row.dueAt)),
                    limit),
                rows.owed().mapToLong(row -> row.dueAt - now).filter(wait -> wait > 0).min(),
                !rows.parked.isEmpty()));
  }

  @Override
  public List<Slot> behind(long consumer, Slot slot, int limit) {
    return with(
        consumer,
        rows ->
            slots(
                rows,
                rows.queue(slot.keyHash()).tailMap(slot.position(), false).values().stream(),
                limit));
  }

  @Override
  public List<Parked> load(long consumer, Set<Long> positions) {
    return with(
        consumer,
        rows ->
            positions.stream()
                .sorted()
                .map(rows.parked::get)
                .filter(Objects::nonNull)
                .map(row -> new Parked(row.logged, row.attempts, row.deaths, row.error))
                .toList());
  }

  @Override
  public OptionalLong firstOwed(long consumer) {
    return with(consumer, rows -> rows.owed().mapToLong(row -> row.logged.position()).min());
  }

  @Override
  public Counts count(long consumer, int counted) {
    return with(
        consumer,
        rows -> {
          var alive =
              rows.parked.values().stream()
                  .filter(row -> !row.dead)
                  .mapToLong(row -> tables.now() - row.loggedAt)
                  .summaryStatistics();
          long[] untried =
              rows.parked.values().stream()
                  .filter(row -> row.error.isEmpty())
                  .mapToLong(row -> row.logged.position())
                  .toArray();
          long estimate =
              untried.length <= counted
                  ? untried.length
                  : ParkedStore.estimate(
                      counted, untried[0], untried[counted - 1], untried[untried.length - 1]);
          List<ParkedRow> firsts = rows.owed().filter(row -> row.error.isEmpty()).toList();
          return Counts.of(
              estimate,
              firsts.size(),
              firsts.stream().filter(row -> row.deaths > 0).count(),
              alive.getCount() - untried.length,
              rows.parked.size() - alive.getCount(),
              Math.max(0, alive.getMax()));
        });
  }

  private <T> T with(long consumer, Function<ConsumerRow, T> work) {
    return tables.read(() -> work.apply(tables.consumer(consumer)));
  }

  private static List<Slot> slots(ConsumerRow consumer, Stream<ParkedRow> rows, int limit) {
    return rows.limit(limit)
        .map(
            row ->
                new Slot(
                    row.logged.position(),
                    row.keyHash(),
                    row.logged.event().payload().length,
                    !row.error.isEmpty(),
                    consumer.queue(row.keyHash()).lastKey() == row.logged.position()))
        .toList();
  }
}

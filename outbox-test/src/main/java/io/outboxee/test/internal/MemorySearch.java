package io.outboxee.test.internal;

import io.outboxee.EventSearch;
import io.outboxee.EventSummary;
import io.outboxee.FailedEvent;
import io.outboxee.Failures;
import io.outboxee.spi.Logged;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.SearchStore;
import io.outboxee.spi.store.SearchStore.Standing;
import io.outboxee.support.Causes;
import io.outboxee.support.Summaries;
import io.outboxee.test.internal.Tables.ConsumerRow;
import io.outboxee.test.internal.Tables.ParkedRow;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What an operator looks for in memory. */
record MemorySearch(Tables tables) implements SearchStore {

  @Override
  public List<EventSummary> logged(EventSearch search, long after, int limit) {
    return summaries(
        () ->
            tables.log.subMap(after, false, search.upTo(), true).descendingMap().values().stream()
                .map(Tables.LogRow::logged)
                .filter(logged -> matches(logged.event(), search)),
        limit);
  }

  @Override
  public List<EventSummary> parked(long consumer, EventSearch search, long after, int limit) {
    return summaries(
        () ->
            newest(tables.consumer(consumer), search.upTo())
                .takeWhile(row -> row.logged.position() > after)
                .filter(row -> row.loggedAt >= search.from().toEpochMilli())
                .filter(row -> row.loggedAt < search.until().toEpochMilli())
                .map(row -> row.logged)
                .filter(logged -> matches(logged.event(), search)),
        limit);
  }

  @Override
  public List<Long> loggedOfType(String type, long after, long upTo) {
    return ofType(type, logged(EventSearch.all().upTo(upTo), after, Integer.MAX_VALUE));
  }

  @Override
  public List<Long> parkedOfType(long consumer, String type, long after, long upTo) {
    return ofType(type, parked(consumer, EventSearch.all().upTo(upTo), after, Integer.MAX_VALUE));
  }

  private static List<Long> ofType(String type, List<EventSummary> events) {
    return events.stream()
        .filter(event -> event.type().equals(type))
        .map(EventSummary::position)
        .toList();
  }

  @Override
  public long beforeParked(long consumer, long upTo, int count) {
    return tables.read(
        () ->
            newest(tables.consumer(consumer), upTo)
                .skip(count - 1L)
                .mapToLong(row -> row.logged.position() - 1)
                .findFirst()
                .orElse(0));
  }

  @Override
  public List<EventSummary> delayed(EventSearch search, int limit) {
    return tables.read(
        () ->
            tables.delayed.stream()
                .filter(row -> matches(row.staged().event(), search))
                .sorted(Comparator.comparingLong(Tables.Waiting::dueAt))
                .limit(limit)
                .map(
                    row ->
                        Summaries.of(
                            0,
                            row.staged().event(),
                            row.publishedAt(),
                            Instant.ofEpochMilli(row.dueAt())))
                .toList());
  }

  static boolean matches(StoredEvent event, EventSearch search) {
    return Summaries.fits(Summaries.of(0, event, 0, null), search)
        && (search.key() == null
            || StoredEvent.hash(search.key()) == event.keyHash()
            || Summaries.isKey(event.key(), search.key()));
  }

  @Override
  public Optional<Instant> loggedAt(long position) {
    return tables
        .read(() -> Optional.ofNullable(tables.log.get(position)))
        .map(row -> Instant.ofEpochMilli(row.loggedAt()));
  }

  @Override
  public List<FailedEvent> failures(long consumer, Failures which, int limit) {
    return tables.read(
        () ->
            failures(tables.consumer(consumer), which)
                .limit(limit)
                .map(row -> new FailedEvent(Summaries.of(row.logged), row.attempts, row.error))
                .toList());
  }

  static Stream<ParkedRow> failures(ConsumerRow consumer, Failures which) {
    return newest(consumer, which.upTo())
        .filter(row -> row.dead == which.dead() && !row.error.isEmpty())
        .filter(
            row -> which.cause() == null || Causes.parse(which.cause()) == Causes.id(row.error));
  }

  @Override
  public List<Group> causes(long consumer, int limit) {
    return tables.read(
        () ->
            tables.consumer(consumer).parked.values().stream()
                .filter(row -> !row.error.isEmpty())
                .collect(Collectors.groupingBy(row -> Map.entry(row.dead, Causes.id(row.error))))
                .values()
                .stream()
                .map(MemorySearch::group)
                .sorted(
                    Comparator.comparing(Group::dead)
                        .thenComparingLong(Group::events)
                        .reversed()
                        .thenComparingLong(Group::cause))
                .limit(limit)
                .toList());
  }

  private static Group group(List<ParkedRow> rows) {
    ParkedRow first = rows.get(0);
    return new Group(
        first.dead,
        Causes.id(first.error),
        rows.size(),
        first.logged.position(),
        rows.get(rows.size() - 1).logged.position(),
        Instant.ofEpochMilli(first.logged.publishedAt()),
        first.error);
  }

  @Override
  public Optional<Standing> standing(long consumer, long position) {
    synchronized (tables) {
      ConsumerRow rows = tables.consumer(consumer);
      ParkedRow row = rows.parked.get(position);
      if (row == null) {
        return Optional.empty();
      }
      NavigableMap<Long, ParkedRow> queue = rows.queue(row.keyHash());
      boolean due = !row.dead && queue.firstKey() == position;
      return Optional.of(
          new Standing(
              row.dead,
              row.attempts,
              row.deaths,
              row.error,
              due ? Instant.ofEpochMilli(Math.max(row.dueAt, row.logged.publishedAt())) : null,
              queue.firstKey(),
              queue.tailMap(position, false).size()));
    }
  }

  @Override
  public List<EventSummary> behind(long consumer, long position, int limit) {
    return summaries(
        () -> {
          ConsumerRow rows = tables.consumer(consumer);
          return Stream.ofNullable(rows.parked.get(position))
              .flatMap(row -> rows.queue(row.keyHash()).tailMap(position, false).values().stream())
              .map(row -> row.logged);
        },
        limit);
  }

  static Stream<ParkedRow> newest(ConsumerRow consumer, long upTo) {
    return consumer.parked.headMap(upTo, true).descendingMap().values().stream();
  }

  private List<EventSummary> summaries(Supplier<Stream<Logged>> events, int limit) {
    return tables.read(() -> events.get().limit(limit).map(Summaries::of).toList());
  }
}

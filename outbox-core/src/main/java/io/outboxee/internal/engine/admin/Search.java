package io.outboxee.internal.engine.admin;

import io.outboxee.EventPage;
import io.outboxee.EventReport;
import io.outboxee.EventReport.Handling;
import io.outboxee.EventReport.State;
import io.outboxee.EventSearch;
import io.outboxee.EventSummary;
import io.outboxee.spi.Logged;
import io.outboxee.spi.Mark;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.ConsumerStore.Entry;
import io.outboxee.spi.store.LogStore.Head;
import io.outboxee.spi.store.OperatorSession;
import io.outboxee.spi.store.ParkedStore;
import io.outboxee.spi.store.SearchStore.Standing;
import io.outboxee.support.Summaries;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Finds events for an operator. The log is indexed by position alone, so that publishing pays for
 * no other index. A search reads it in stretches, and other operators get their turns in between.
 */
final class Search {

  /** How many events one request reads. */
  static final int STRETCH = 20_000;

  private static final int STRETCHES_PER_PAGE = 25;
  private static final int BEHIND = 20;

  private final RequestLoop loop;

  Search(RequestLoop loop) {
    this.loop = loop;
  }

  EventPage find(EventSearch search, int limit) {
    long after = firstFrom(search.from()) - 1;
    long upTo = Math.min(search.upTo(), firstFrom(search.until()) - 1);
    List<EventSummary> found = new ArrayList<>();
    for (int stretch = 0; upTo > after; stretch++) {
      if (found.size() == limit || stretch == STRETCHES_PER_PAGE) {
        return finish(search, found, OptionalLong.of(upTo), limit);
      }
      long start = Math.max(after, upTo - STRETCH);
      EventSearch part = search.upTo(upTo);
      List<EventSummary> rows = loop.call(session -> session.search().logged(part, start, limit));
      upTo = rows.size() == limit ? rows.get(limit - 1).position() - 1 : start;
      List<EventSummary> events = rows.stream().filter(row -> !isRevocation(row)).toList();
      int room = limit - found.size();
      if (events.size() > room) {
        upTo = events.get(room).position();
      }
      events.stream().limit(room).forEach(found::add);
    }
    if (after > 0 && after <= floor().position()) {
      found.addAll(parked(search.upTo(Math.min(after, search.upTo())), limit - found.size()));
    }
    return finish(search, found, Summaries.page(found, limit).next(), limit);
  }

  private static boolean isRevocation(EventSummary row) {
    return row.erased() && row.type().equals(StoredEvent.REVOCATION);
  }

  /** The point up to which the log is purged. */
  Mark floor() {
    return head().floor();
  }

  private Head head() {
    return loop.call(session -> session.log().head(Mark.START));
  }

  /** The events that any consumer has parked, each once. */
  List<EventSummary> parked(EventSearch search, int limit) {
    NavigableMap<Long, EventSummary> found = new TreeMap<>();
    for (Entry entry : loop.call(Search::entries)) {
      parkedBy(entry.id(), search, limit).forEach(event -> found.put(event.position(), event));
    }
    return found.descendingMap().values().stream().limit(limit).toList();
  }

  private List<EventSummary> parkedBy(long consumer, EventSearch search, int limit) {
    List<EventSummary> found = new ArrayList<>();
    for (long upTo = search.upTo(); upTo > 0 && found.size() < limit; ) {
      EventSearch part = search.upTo(upTo);
      long after =
          loop.call(session -> session.search().beforeParked(consumer, part.upTo(), STRETCH));
      found.addAll(loop.call(session -> session.search().parked(consumer, part, after, limit)));
      upTo = after;
    }
    return found;
  }

  /** Visits the events of a type one at a time: those of the log, and then each parked copy. */
  void forEachOfType(String type, Consumer<Logged> visitor) {
    long floor = floor().position();
    for (long upTo = head().end().position(); upTo > floor; upTo -= STRETCH) {
      long end = upTo;
      for (long position :
          loop.call(session -> session.search().loggedOfType(type, end - STRETCH, end))) {
        loop.call(session -> session.log().read(position - 1, position, 1)).forEach(visitor);
      }
    }
    loop.call(Search::entries).forEach(entry -> forEachParkedOfType(entry.id(), type, visitor));
  }

  private void forEachParkedOfType(long consumer, String type, Consumer<Logged> visitor) {
    for (long upTo = Long.MAX_VALUE; upTo > 0; ) {
      long end = upTo;
      long after = loop.call(session -> session.search().beforeParked(consumer, end, STRETCH));
      for (long position :
          loop.call(session -> session.search().parkedOfType(consumer, type, after, end))) {
        loop.call(session -> session.parked().load(consumer, Set.of(position)))
            .forEach(parked -> visitor.accept(parked.logged()));
      }
      upTo = after;
    }
  }

  private EventPage finish(
      EventSearch search, List<EventSummary> found, OptionalLong next, int limit) {
    List<EventSummary> delayed =
        search.upTo() == Long.MAX_VALUE && (search.id() != null || search.key() != null)
            ? loop.call(session -> session.search().delayed(search, limit))
            : List.of();
    return new EventPage(exactly(search, found), exactly(search, delayed), next);
  }

  /** Drops false matches: a store compares keys by their hash, and may compare texts loosely. */
  static List<EventSummary> exactly(EventSearch search, List<EventSummary> events) {
    return events.stream().filter(event -> Summaries.fits(event, search)).toList();
  }

  /** The first position that entered the log at this time or later. */
  long firstFrom(Instant time) {
    return loop.call(session -> firstFrom(session, time));
  }

  private static long firstFrom(OperatorSession session, Instant time) {
    Head head = session.log().head(Mark.START);
    long low = head.floor().position() + 1;
    long high = head.end().position() + 1;
    // Most searches have no times, and one look at each end settles those.
    if (low == high || !isBefore(session, low, time)) {
      return low;
    }
    if (isBefore(session, high - 1, time)) {
      return high;
    }
    while (low < high) {
      long middle = (low + high) >>> 1;
      if (isBefore(session, middle, time)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private static boolean isBefore(OperatorSession session, long position, Instant time) {
    return session.search().loggedAt(position).orElse(Instant.EPOCH).isBefore(time);
  }

  Optional<EventReport> report(long position) {
    List<Entry> entries = loop.call(Search::entries);
    return loop.call(session -> load(session, entries, position))
        .map(
            logged ->
                new EventReport(
                    Summaries.of(logged),
                    logged.event().headers(),
                    logged.event().json(),
                    entries.stream()
                        .flatMap(
                            entry ->
                                loop.call(session -> handling(session, entry, logged)).stream())
                        .toList()));
  }

  private static Optional<Logged> load(
      OperatorSession session, List<Entry> entries, long position) {
    Optional<Logged> logged =
        position < 1
            ? Optional.empty()
            : session.log().read(position - 1, position, 1).stream().findAny();
    for (Iterator<Entry> rest = entries.iterator(); logged.isEmpty() && rest.hasNext(); ) {
      logged =
          session.parked().load(rest.next().id(), Set.of(position)).stream()
              .map(ParkedStore.Parked::logged)
              .findAny();
    }
    return logged;
  }

  /** The cursor is read first, since it passes an event in the transaction that parks it. */
  private static Optional<Handling> handling(OperatorSession session, Entry entry, Logged logged) {
    StoredEvent event = logged.event();
    long position = logged.position();
    boolean passed =
        session.cursors().progress(entry.id()).stream()
            .skip(event.partition())
            .limit(1)
            .anyMatch(partition -> partition.position() >= position);
    Optional<Standing> standing = session.search().standing(entry.id(), position);
    if (standing.isPresent()) {
      return standing.map(parked -> handling(session, entry, position, parked));
    }
    State state = passed ? State.FINISHED : State.PENDING;
    return entry.interest().takes(event.kind(), event.topic())
        ? Optional.of(
            new Handling(entry.name(), state, 0, "", null, OptionalLong.empty(), 0, List.of()))
        : Optional.empty();
  }

  private static Handling handling(
      OperatorSession session, Entry entry, long position, Standing parked) {
    State state = stateOf(parked, position);
    return new Handling(
        entry.name(),
        state,
        // The row counts a running attempt already, in case its node dies, unless it is a batch.
        state == State.RUNNING ? Math.max(0, parked.attempts() - 1) : parked.attempts(),
        parked.error(),
        state == State.RETRYING ? parked.dueAt() : null,
        state == State.HELD ? OptionalLong.of(parked.first()) : OptionalLong.empty(),
        parked.waiting(),
        session.search().behind(entry.id(), position, BEHIND));
  }

  /** A parked event is a failure only if it has an error. Healthy events get parked too. */
  private static State stateOf(Standing parked, long position) {
    if (!parked.error().isEmpty()) {
      return parked.dead() ? State.DEAD : State.RETRYING;
    }
    if (parked.first() != position) {
      return State.HELD;
    }
    return parked.deaths() > 0 ? State.RUNNING : State.PENDING;
  }

  /** All consumers, by name. */
  static List<Entry> entries(OperatorSession session) {
    return session.consumers().all().stream().sorted(Comparator.comparing(Entry::name)).toList();
  }
}

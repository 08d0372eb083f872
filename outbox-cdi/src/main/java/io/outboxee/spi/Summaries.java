package io.outboxee.spi;

import io.outboxee.EventPage;
import io.outboxee.EventSearch;
import io.outboxee.EventSummary;
import java.time.Instant;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Makes summaries of events and pages of them, and holds them against a search. */
public final class Summaries {

  private Summaries() {}

  /** The summary of an event in the log. */
  public static EventSummary of(Logged logged) {
    return of(logged.position(), logged.event(), logged.publishedAt(), null);
  }

  /** The summary of any event. */
  public static EventSummary of(
      long position, StoredEvent event, long publishedAt, @Nullable Instant dueAt) {
    return new EventSummary(
        position,
        event.id(),
        event.kind().name(),
        event.topic(),
        event.key(),
        Instant.ofEpochMilli(publishedAt),
        dueAt,
        event.topic().equals(StoredEvent.ERASED));
  }

  /** A page of a list, newest first, that was cut off at a limit. */
  public static EventPage page(List<EventSummary> events, int limit) {
    long next = events.size() < limit ? 0 : events.get(events.size() - 1).position() - 1;
    return new EventPage(
        events, List.of(), next > 0 ? OptionalLong.of(next) : OptionalLong.empty());
  }

  /** Whether an event has exactly the id, key and topic. A tombstone may have had any key. */
  public static boolean fits(EventSummary event, EventSearch search) {
    return (search.id() == null || search.id().equals(event.id()))
        && (search.key() == null || event.erased() || search.key().equals(event.key()))
        && (search.topic() == null || search.topic().equals(event.topic()));
  }
}

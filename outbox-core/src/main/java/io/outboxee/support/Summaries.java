package io.outboxee.support;

import io.outboxee.EventPage;
import io.outboxee.EventSearch;
import io.outboxee.EventSummary;
import io.outboxee.spi.Logged;
import io.outboxee.spi.StoredEvent;
import java.time.Instant;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes summaries of events and pages of them, and holds them against a search. */
public final class Summaries {

  /** The {@code toString()} of a record, of a Kotlin data class, or of Lombok. */
  private static final Pattern ID_CLASS =
      Pattern.compile("[\\p{L}\\p{N}_$.]+[\\[(][\\p{L}\\p{N}_$]+=(.*)[\\])]", Pattern.DOTALL);

  private static final Pattern SECOND_FIELD = Pattern.compile(", .*=", Pattern.DOTALL);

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

  /**
   * Whether a search for some text finds a stored key: the key is that text, or an id class around
   * nothing else, such as {@code OrderId[value=text]}. Such a key is stored whole, since its order
   * here and in brokers goes by the whole.
   */
  public static boolean isKey(@Nullable String stored, String wanted) {
    String key = stored;
    while (key != null && !key.equals(wanted)) {
      Matcher wrapped = ID_CLASS.matcher(key);
      key = wrapped.matches() && !SECOND_FIELD.matcher(key).find() ? wrapped.group(1) : null;
    }
    return key != null;
  }

  /** Whether an event has exactly the id, key and topic. A tombstone may have had any key. */
  public static boolean fits(EventSummary event, EventSearch search) {
    return (search.id() == null || search.id().equals(event.id()))
        && (search.key() == null || event.erased() || isKey(event.key(), search.key()))
        && (search.topic() == null || search.topic().equals(event.topic()));
  }
}

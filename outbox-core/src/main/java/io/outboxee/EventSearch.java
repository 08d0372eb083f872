package io.outboxee;

import java.time.Instant;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Which events to find: those that fit every part that is set. Texts match exactly.
 *
 * @param id the event's id
 * @param key its key, or the one value in a key that is a record such as {@code OrderId}
 * @param topic its topic
 * @param from the earliest time at which it entered the log
 * @param until the time before which it entered the log
 * @param upTo the highest position, for paging
 */
public record EventSearch(
    @Nullable String id,
    @Nullable String key,
    @Nullable String topic,
    Instant from,
    Instant until,
    long upTo) {

  private static final int MAX_TEXT = 255;
  private static final Instant LATEST = Instant.parse("9999-12-31T23:59:59Z");

  /** Refuses what no event could have. */
  public EventSearch {
    for (String text : Arrays.asList(id, key, topic)) {
      if (text != null && (text.length() > MAX_TEXT || text.indexOf(0) >= 0)) {
        throw new IllegalArgumentException(
            "An id, a key or a topic has at most " + MAX_TEXT + " characters, and no NUL.");
      }
    }
    if (from.isBefore(Instant.EPOCH) || until.isAfter(LATEST) || from.isAfter(until)) {
      throw new IllegalArgumentException(
          "The search is from %s until %s. Give times in that order, from 1970 to 9999."
              .formatted(from, until));
    }
  }

  /** Every event. */
  public static EventSearch all() {
    return new EventSearch(null, null, null, Instant.EPOCH, LATEST, Long.MAX_VALUE);
  }

  /** Only those with this id. */
  public EventSearch id(String id) {
    return new EventSearch(id, key, topic, from, until, upTo);
  }

  /** Only those with this key. */
  public EventSearch key(String key) {
    return new EventSearch(id, key, topic, from, until, upTo);
  }

  /** Only those on this topic. */
  public EventSearch topic(String topic) {
    return new EventSearch(id, key, topic, from, until, upTo);
  }

  /** Only those from this time on. */
  public EventSearch from(Instant from) {
    return new EventSearch(id, key, topic, from, until, upTo);
  }

  /** Only those before this time. */
  public EventSearch until(Instant until) {
    return new EventSearch(id, key, topic, from, until, upTo);
  }

  /** Only those up to this position. */
  public EventSearch upTo(long upTo) {
    return new EventSearch(id, key, topic, from, until, upTo);
  }
}

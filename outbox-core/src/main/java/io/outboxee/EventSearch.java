package io.outboxee;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which events to find: those that fit every option that is set. Texts match exactly. It is
 * immutable: each option returns a copy, or throws an {@link IllegalArgumentException} for a value
 * that no event could have.
 */
public final class EventSearch {

  private static final int MAX_TEXT = 255;
  private static final Instant LATEST = Instant.parse("9999-12-31T23:59:59Z");

  private final @Nullable String id;
  private final @Nullable String key;
  private final @Nullable String topic;
  private final Instant from;
  private final Instant until;
  private final long upTo;

  private EventSearch(
      @Nullable String id,
      @Nullable String key,
      @Nullable String topic,
      Instant from,
      Instant until,
      long upTo) {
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
    this.id = id;
    this.key = key;
    this.topic = topic;
    this.from = from;
    this.until = until;
    this.upTo = upTo;
  }

  /** Every event. */
  public static EventSearch all() {
    return new EventSearch(null, null, null, Instant.EPOCH, LATEST, Long.MAX_VALUE);
  }

  /** Only those with this id. */
  public EventSearch id(String id) {
    return new EventSearch(id, key, topic, from, until, upTo);
  }

  /**
   * Only those with this key, or with a key that is a record of this one value, such as {@code
   * OrderId}.
   */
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

  /** Only those up to this position, for paging. */
  public EventSearch upTo(long upTo) {
    return new EventSearch(id, key, topic, from, until, upTo);
  }

  /** The event's id, or null for any. */
  public @Nullable String id() {
    return id;
  }

  /** The event's key, or null for any. */
  public @Nullable String key() {
    return key;
  }

  /** The event's topic, or null for any. */
  public @Nullable String topic() {
    return topic;
  }

  /** The earliest time at which the event entered the log. */
  public Instant from() {
    return from;
  }

  /** The time before which the event entered the log. */
  public Instant until() {
    return until;
  }

  /** The highest position. */
  public long upTo() {
    return upTo;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof EventSearch that && parts().equals(that.parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }

  /** Leaves the key out, since it may be what an erasure has to remove. */
  @Override
  public String toString() {
    return "EventSearch[id=%s, topic=%s, from=%s, until=%s, upTo=%s]"
        .formatted(id, topic, from, until, upTo);
  }

  private List<@Nullable Object> parts() {
    return Arrays.asList(id, key, topic, from, until, upTo);
  }
}

package io.outboxee.internal.engine.delivery;

import io.outboxee.spi.Logged;
import java.util.Collections;
import java.util.Map;

/**
 * What a window wants to be fed, as of one moment.
 *
 * @param read for each partition that takes events, the position up to which it has read the log
 * @param tenures a number that changes whenever a partition begins or ceases to take events
 * @param logged whether there is room for events from the log
 * @param parked whether there is room for parked events
 * @param beyond what to do about the rest of the log, if there is no room for it
 * @param passOver how many of the newest events to pass over in choosing one to try ahead
 */
public record Demand(
    Map<Integer, Long> read,
    int tenures,
    boolean logged,
    boolean parked,
    Beyond beyond,
    int passOver) {

  /** What to do about the events that a full window has no room for. */
  public enum Beyond {
    WAIT,
    /** Offer the newest one that is the first of its key, to be tried ahead of its turn. */
    TRY_THE_NEWEST,
    /** Park the window if an event of another key is among them. */
    PARK_FOR_OTHER_KEYS,
    /** Park the window, since its events fail and later ones succeed. */
    PARK_THE_WINDOW
  }

  /** The position up to which every partition has read the log. */
  public long readUpTo() {
    return read.isEmpty() ? Long.MAX_VALUE : Collections.min(read.values());
  }

  /** Whether an event belongs to a partition that has yet to read it. */
  public boolean awaits(Logged logged) {
    return logged.position() > read.getOrDefault(logged.event().partition(), Long.MAX_VALUE);
  }
}

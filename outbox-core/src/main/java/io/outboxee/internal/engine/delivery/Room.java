package io.outboxee.internal.engine.delivery;

import io.outboxee.spi.Logged;

/** Bounds the events that a window holds from one source, by their number and their bytes. */
public final class Room {

  private final int maxEvents;
  private long maxBytes;
  private int events;
  private long bytes;

  Room(int maxEvents) {
    this.maxEvents = maxEvents;
  }

  void limitBytes(long limit) {
    maxBytes = limit;
  }

  void add(Logged event) {
    events++;
    bytes += event.event().weight();
  }

  void remove(Logged event) {
    events--;
    bytes -= event.event().weight();
  }

  /** Whether it is worth filling: at least half of it is free. */
  boolean wantsMore() {
    return events <= maxEvents / 2 && bytes <= maxBytes / 2;
  }

  /** A new, empty room as large as what is free here. A feeder plans in it without the lock. */
  Room rest() {
    var rest = new Room(maxEvents - events);
    rest.limitBytes(maxBytes - bytes);
    return rest;
  }

  /** The most events that it takes. */
  public int maxEvents() {
    return maxEvents;
  }

  /** Counts an event of this size in, unless the room is full. The first one always fits. */
  public boolean reserve(int size) {
    if (events > 0 && (events >= maxEvents || bytes + size > maxBytes)) {
      return false;
    }
    events++;
    bytes += size;
    return true;
  }
}

package io.outboxee.internal.engine;

import io.outboxee.spi.Logged;

/** Counts the events that a window holds from one source, against a bound. */
final class Room {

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

  int freeEvents() {
    return maxEvents - events;
  }

  int maxEvents() {
    return maxEvents;
  }

  /** An empty room as large as what is free here, to plan in. */
  Room rest() {
    var rest = new Room(freeEvents());
    rest.limitBytes(maxBytes - bytes);
    return rest;
  }

  /** Counts an event of this size in, unless the room is full. The first one always fits. */
  boolean reserve(int size) {
    if (events > 0 && (events >= maxEvents || bytes + size > maxBytes)) {
      return false;
    }
    events++;
    bytes += size;
    return true;
  }
}

package io.outboxee.sse.internal.hub;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** A queue of events that knows their weight. Its owner guards it. */
final class Buffer<T extends Item.Event> {

  /** How much weight a subscriber takes in one turn, before the next subscriber has its own. */
  static final int TURN = 128 << 10;

  private ArrayDeque<T> events = new ArrayDeque<>(0);
  private long weight;

  void add(T event) {
    events.add(event);
    weight += event.weight();
  }

  T remove() {
    T event = events.remove();
    weight -= event.weight();
    return event;
  }

  List<T> takeTurn() {
    if (events.isEmpty()) {
      return List.of();
    }
    List<T> taken = new ArrayList<>();
    long rest = weight - TURN;
    while (!events.isEmpty() && weight > rest) {
      taken.add(remove());
    }
    return taken;
  }

  void clear() {
    events = new ArrayDeque<>(0);
    weight = 0;
  }

  boolean isEmpty() {
    return events.isEmpty();
  }

  long weight() {
    return weight;
  }
}

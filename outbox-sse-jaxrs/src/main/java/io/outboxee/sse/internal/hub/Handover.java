package io.outboxee.sse.internal.hub;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps the notices that are sent while a client whose stream ended for its age is on its way back.
 * The hub guards it.
 */
final class Handover {

  private final Deque<Absence> absences = new ArrayDeque<>();
  private final Map<String, Integer> absentByTopic = new HashMap<>();
  private final Replay kept =
      new Replay(topic -> absentByTopic.containsKey(topic) ? Integer.MAX_VALUE : 0);

  /** A client leaves that has been offered every notice up to this serial number. */
  void begin(Set<String> topics, long serial) {
    absences.add(new Absence(topics, serial));
    topics.forEach(topic -> absentByTopic.merge(topic, 1, Integer::sum));
  }

  /** Stops waiting for the client that left first. */
  void endOldest() {
    for (String topic : absences.remove().topics) {
      absentByTopic.computeIfPresent(topic, (same, count) -> count == 1 ? null : count - 1);
    }
    kept.forgetThrough(absences.isEmpty() ? Long.MAX_VALUE : absences.element().serial);
  }

  void keep(Item.Passing notice) {
    kept.keep(notice);
  }

  /** What a returning client has missed, unless it left before any that is still awaited. */
  List<Item.Passing> after(long serial, Selector selector) {
    return absences.isEmpty() || serial < absences.element().serial
        ? List.of()
        : kept.after(serial, selector);
  }

  private record Absence(Set<String> topics, long serial) {}
}

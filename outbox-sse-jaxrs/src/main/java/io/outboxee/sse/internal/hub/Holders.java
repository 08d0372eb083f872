package io.outboxee.sse.internal.hub;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Subscribers by the holders of their permits. It remembers a revocation for a while, for requests
 * that had passed their checks by then and have yet to become streams. The hub guards it.
 */
final class Holders {

  private static final long REMEMBER = Duration.ofMinutes(1).toNanos();

  private final Map<String, Set<Subscriber>> subscribers = new HashMap<>();
  private final Map<String, Long> revokedOldestFirst = new LinkedHashMap<>();

  void add(Subscriber subscriber) {
    for (String holder : subscriber.permit.holders()) {
      subscribers.computeIfAbsent(holder, first -> new HashSet<>()).add(subscriber);
    }
  }

  void remove(Subscriber subscriber) {
    for (String holder : subscriber.permit.holders()) {
      subscribers.computeIfPresent(
          holder, (same, all) -> all.remove(subscriber) && all.isEmpty() ? null : all);
    }
  }

  /** Returns the subscribers that must end. */
  List<Subscriber> revoke(String holder) {
    long now = System.nanoTime();
    Iterator<Long> times = revokedOldestFirst.values().iterator();
    while (times.hasNext() && now - times.next() > REMEMBER) {
      times.remove();
    }
    revokedOldestFirst.remove(holder);
    revokedOldestFirst.put(holder, now);
    return List.copyOf(subscribers.getOrDefault(holder, Set.of()));
  }

  boolean isRevoked(Permit permit) {
    return permit.holders().stream()
        .map(revokedOldestFirst::get)
        .anyMatch(time -> time != null && time - permit.since() > 0);
  }
}

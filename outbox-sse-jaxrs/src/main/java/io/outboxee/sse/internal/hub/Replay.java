package io.outboxee.sse.internal.hub;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;

/** The latest notices of each topic, bounded by topic and in all. The hub guards it. */
final class Replay {

  private static final long MAX_WEIGHT = 16 << 20;

  private final ToIntFunction<String> limitOfTopic;
  private final Map<String, Deque<Item.Passing>> topics = new HashMap<>();
  private final Set<Item.Passing> oldestFirst = new LinkedHashSet<>();
  private long weight;

  Replay(ToIntFunction<String> limitOfTopic) {
    this.limitOfTopic = limitOfTopic;
  }

  void keep(Item.Passing notice) {
    int limit = limitOfTopic.applyAsInt(notice.topic());
    if (limit > 0) {
      Deque<Item.Passing> kept = topics.computeIfAbsent(notice.topic(), t -> new ArrayDeque<>(1));
      kept.add(notice);
      oldestFirst.add(notice);
      weight += notice.weight();
      if (kept.size() > limit) {
        forget(kept.element());
      }
      while (weight > MAX_WEIGHT) {
        forget(oldestFirst.iterator().next());
      }
    }
  }

  /** Those for a selector with a higher serial number. */
  List<Item.Passing> after(long serial, Selector selector) {
    return selector.request().topics().stream()
        .filter(topics::containsKey)
        .map(topics::get)
        .flatMap(Deque::stream)
        .filter(notice -> notice.serial > serial && selector.takes(notice))
        .toList();
  }

  void forgetThrough(long serial) {
    while (!isEmpty() && oldestFirst.iterator().next().serial <= serial) {
      forget(oldestFirst.iterator().next());
    }
  }

  boolean isEmpty() {
    return oldestFirst.isEmpty();
  }

  private void forget(Item.Passing notice) {
    oldestFirst.remove(notice);
    weight -= notice.weight();
    topics.computeIfPresent(
        notice.topic(), (topic, kept) -> kept.remove(notice) && kept.isEmpty() ? null : kept);
  }
}

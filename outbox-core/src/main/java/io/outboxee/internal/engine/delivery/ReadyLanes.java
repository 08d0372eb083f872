package io.outboxee.internal.engine.delivery;

import java.util.Comparator;
import java.util.Iterator;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The lanes of one consumer whose first event waits for nothing but a call, by its position. */
final class ReadyLanes {

  private final NavigableMap<Long, Lane> untried = new TreeMap<>();
  private final NavigableMap<Long, Lane> retries = new TreeMap<>();
  private final NavigableMap<Long, Lane> suspects = new TreeMap<>();

  void add(Lane lane) {
    Item first = lane.first();
    boolean suspect =
        first.deaths >= Item.SUSPECT_DEATHS || first.position() <= lane.partition.suspectUpTo;
    (suspect ? suspects : first.hasFailed ? retries : untried).put(first.position(), lane);
  }

  void remove(Lane lane) {
    if (!lane.items.isEmpty()) {
      long position = lane.first().position();
      if (untried.remove(position) == null && retries.remove(position) == null) {
        suspects.remove(position);
      }
    }
  }

  boolean isEmpty() {
    return untried.isEmpty() && retries.isEmpty() && suspects.isEmpty();
  }

  int size() {
    return untried.size() + retries.size() + suspects.size();
  }

  boolean has(Pick pick) {
    return switch (pick) {
      case NEWEST, OLDEST -> !untried.isEmpty();
      case NEWEST_RETRY, RETRY -> !retries.isEmpty();
      case BLOCKING_RETRY -> inOrder(pick).hasNext();
      case SUSPECT -> !suspects.isEmpty();
    };
  }

  /** The lane that a pick takes, which must have one. */
  Lane first(Pick pick) {
    return inOrder(pick).next();
  }

  /** The untried lane after this many newer ones, or the oldest if there are too few. */
  Lane newest(int passedOver) {
    return untried.descendingMap().values().stream()
        .limit(passedOver + 1L)
        .reduce((a, b) -> b)
        .orElseThrow();
  }

  /** The lanes in the order in which a pick takes them. */
  Iterator<Lane> inOrder(Pick pick) {
    return switch (pick) {
      case NEWEST -> untried.descendingMap().values().iterator();
      case OLDEST -> untried.values().iterator();
      case NEWEST_RETRY -> retries.descendingMap().values().iterator();
      case RETRY -> retries.values().iterator();
      case BLOCKING_RETRY ->
          retries.values().stream()
              .filter(Lane::hasLaterEvents)
              .sorted(Comparator.comparingInt(lane -> lane.first().attempts))
              .iterator();
      case SUSPECT -> suspects.values().iterator();
    };
  }
}

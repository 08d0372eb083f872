package io.outboxee.internal.engine;

import java.util.Iterator;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The lanes of one consumer whose first event may start, oldest first, and the choice among them.
 */
final class ReadyLanes {

  /** How many lanes a batch looks at for each event that it may hold. */
  private static final int BATCH_REACH = 4;

  private final NavigableMap<Long, Lane> trusted = new TreeMap<>();
  private final NavigableMap<Long, Lane> suspects = new TreeMap<>();

  void add(Lane lane) {
    Item first = lane.first();
    boolean suspect =
        first.deaths >= Item.SUSPECT_DEATHS || first.position() <= lane.partition.suspectUpTo;
    (suspect ? suspects : trusted).put(first.position(), lane);
  }

  void remove(Lane lane) {
    if (!lane.items.isEmpty() && trusted.remove(lane.first().position()) == null) {
      suspects.remove(lane.first().position());
    }
  }

  int size() {
    return trusted.size() + suspects.size();
  }

  boolean isSuspect(Lane lane) {
    return !suspects.isEmpty() && suspects.containsKey(lane.first().position());
  }

  /**
   * The lane to run next. A probe takes the newest untried one, which is least likely to share the
   * fate of those that failed.
   */
  @Nullable Lane next(boolean probe, boolean suspectMayRun) {
    if (suspectMayRun && !suspects.isEmpty()) {
      return suspects.firstEntry().getValue();
    }
    if (probe) {
      for (Lane lane : trusted.descendingMap().values()) {
        if (lane.first().attempts == 0) {
          return lane;
        }
      }
    }
    return trusted.isEmpty() ? null : trusted.firstEntry().getValue();
  }

  /** Moves a lane's first event into a call and, for a batch, as many others as may join it. */
  void fill(Call call, Lane lane, int batchSize) {
    Item first = lane.first();
    remove(lane);
    if (batchSize == 1 || !mayJoin(first, first)) {
      call.add(lane, first);
      return;
    }
    take(call, lane, first, batchSize);
    Iterator<Lane> others = trusted.values().iterator();
    for (int reach = batchSize * BATCH_REACH;
        reach > 0 && call.items.size() < batchSize && others.hasNext();
        reach--) {
      Lane other = others.next();
      take(call, other, first, batchSize);
      if (other.inCall > 0) {
        others.remove();
      }
    }
  }

  private static void take(Call call, Lane lane, Item first, int batchSize) {
    for (Item item : lane.items) {
      if (call.items.size() == batchSize || !(item == first || mayJoin(first, item))) {
        return;
      }
      call.add(lane, item);
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean mayJoin(Item first, Item item) {
    if (item.single || item.attempts > 0 || item.route != first.route) {
      return false;
    }
    try {
      return first.route.mayShareCall(first.event(), item.event());
    } catch (RuntimeException | Error e) {
      return false; // The application's code could not say, and a batch of one is always right.
    }
  }
}

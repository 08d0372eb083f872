package io.outboxee.internal.engine;

import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The lanes of one consumer whose first event may start, oldest first, and the choice among them.
 */
final class ReadyLanes {

  /** How many lanes a batch looks at for each event that it may hold. */
  private static final int BATCH_REACH = 4;

  /** The longest that one postponed lane keeps the next waiting. */
  private static final long LONGEST_PAUSE = 2000;

  private final NavigableMap<Long, Lane> trusted = new TreeMap<>();
  private final NavigableMap<Long, Lane> suspects = new TreeMap<>();

  /**
   * The lanes whose last transaction could not begin. They may wait for receipts that a frozen node
   * has locked, and being the oldest they would use up all transactions in that. So they take
   * turns, and after a wait in vain the next one pauses for as long.
   */
  private final Set<Lane> postponed = new LinkedHashSet<>();

  private long postponedAt;

  void add(Lane lane) {
    Item first = lane.first();
    boolean suspect =
        first.deaths >= Item.SUSPECT_DEATHS || first.position() <= lane.partition.suspectUpTo;
    if (!suspect && lane.partition.postponedKeys.contains(lane.keyHash)) {
      postponed.add(lane);
    } else {
      (suspect ? suspects : trusted).put(first.position(), lane);
    }
  }

  void remove(Lane lane) {
    postponed.remove(lane);
    if (!lane.items.isEmpty() && trusted.remove(lane.first().position()) == null) {
      suspects.remove(lane.first().position());
    }
  }

  boolean isEmpty() {
    return !hasEager() && postponed.isEmpty();
  }

  /** Whether any lane waits for nothing but a worker. */
  boolean hasEager() {
    return !trusted.isEmpty() || !suspects.isEmpty();
  }

  boolean isSuspect(Lane lane) {
    return !suspects.isEmpty() && suspects.containsKey(lane.first().position());
  }

  /**
   * The lane to run next. A probe takes the newest untried one, which is least likely to share the
   * fate of those that failed.
   */
  @Nullable Lane next(boolean probe, boolean suspectMayRun, long now) {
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
    if (!postponed.isEmpty() && now >= postponedAt) {
      return postponed.iterator().next();
    }
    return trusted.isEmpty() ? null : trusted.firstEntry().getValue();
  }

  /** Moves a lane's first event into a call and, for a batch, as many others as may join it. */
  void fill(Call call, Lane lane, int batchSize) {
    Item first = lane.first();
    boolean again = postponed.contains(lane);
    if (again) {
      postponedAt = call.startedAt + LONGEST_PAUSE;
    }
    remove(lane);
    if (again || batchSize == 1 || !mayJoin(first, first)) {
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

  /** Takes note of whether a call of one event was postponed. */
  void ended(Call call, boolean inVain, long now) {
    Lane lane = call.lanes.get(0);
    if (inVain) {
      lane.partition.postponedKeys.add(lane.keyHash);
      postponedAt = now + Math.min(now - call.startedAt, LONGEST_PAUSE);
    } else if (lane.partition.postponedKeys.remove(lane.keyHash)) {
      postponedAt = 0;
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

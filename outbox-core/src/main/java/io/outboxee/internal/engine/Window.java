package io.outboxee.internal.engine;

import io.outboxee.internal.consumer.ConsumerSpec;
import io.outboxee.internal.engine.Outcome.Verdict;
import io.outboxee.spi.store.Checkpoint.Change;
import io.outboxee.spi.store.Checkpoint.State;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.random.RandomGenerator;

/**
 * The unfinished events that one consumer holds in memory on this node, by partition and key. Like
 * all that it refers to, it is guarded by the {@link Dispatcher}'s lock.
 */
final class Window {

  private static final int EVENTS = 2000;
  private static final long RETRY_POSTPONED = 1000;
  private static final long RETRY_FOR_OTHER_VERSION = 5000;

  /** Many events that wait for another version are spread out by this much, up to a limit. */
  private static final long OTHER_VERSION_GAP = 10;

  private static final long OTHER_VERSION_SPREAD = 300_000;

  final ConsumerSpec spec;
  final boolean mayTransact;
  final Map<Integer, Partition> partitions = new TreeMap<>();
  final ReadyLanes ready = new ReadyLanes();
  final Breaker breaker;

  /** The log and the parked rows each have their room, so that neither keeps the other out. */
  final Room logRoom;

  final Room parkedRoom;

  /** The room that the feeder waits for, if any. */
  final Set<Room> awaited = new HashSet<>();

  int running;
  int transactions;

  private final RandomGenerator random;
  private long otherVersionAt;

  Window(ConsumerSpec spec, RandomGenerator random) {
    this.spec = spec;
    this.mayTransact = spec.router().mayTransact();
    this.random = random;
    this.breaker = new Breaker(spec.settings());
    this.logRoom = new Room(Math.max(EVENTS, 4 * spec.settings().concurrency()));
    this.parkedRoom = new Room(Math.max(EVENTS / 2, 4 * spec.settings().concurrency()));
  }

  long delayAfter(int attempt) {
    return spec.settings().delayAfter(attempt, random);
  }

  /** Whether a room is worth filling. If not, the pump is woken when it is. */
  boolean hasRoom(Room room) {
    if (!room.wantsMore()) {
      awaited.add(room);
    }
    return room.wantsMore();
  }

  boolean wantsTransactions() {
    return transactions > 0 || (ready.hasEager() && !breaker.isTripped());
  }

  /** Adds an event to its lane. */
  void add(Lane lane, Item item) {
    item.enter(item.hasRow ? parkedRoom : logRoom);
    lane.add(item);
    if (lane.items.size() == 1) {
      offer(lane);
    }
  }

  /** Stops or restarts the calls of a partition. */
  void halt(Partition partition, boolean halted) {
    if (partition.halted != halted) {
      partition.halted = halted;
      partition.urgent |= halted;
      reconsider(partition);
    }
  }

  /** Puts a partition's lanes where they now belong. */
  void reconsider(Partition partition) {
    partition.lanes.values().forEach(ready::remove);
    partition.lanes.values().forEach(this::offer);
  }

  /** Forgets a partition. Its running calls go on, but nothing comes of them. */
  void drop(Partition partition) {
    partitions.remove(partition.cursor.partition(), partition);
    partition.dropped = true;
    for (Lane lane : partition.lanes.values()) {
      ready.remove(lane);
      lane.abandon();
    }
  }

  /** Makes room for other keys: what waits is parked, and what runs no longer counts. */
  void spill() {
    for (Partition partition : partitions.values()) {
      for (Lane lane : partition.lanes.values()) {
        if (lane.items.size() > lane.inCall) {
          ready.remove(lane);
          lane.keepOnly(lane.inCall);
          partition.urgent = true;
        }
        lane.items.forEach(Item::leaveRoom);
        if (lane.call != null) {
          lane.call.spilled = true;
        }
      }
    }
  }

  /** Applies the outcome of a call, once, to the events that are still ours. */
  void settle(Call call, Outcome outcome, long now) {
    if (call.settled) {
      return;
    }
    call.settled = true;
    if (call.items.size() == 1) {
      ready.ended(call, outcome.verdict() == Verdict.POSTPONED, now);
    }
    if (outcome.verdict() == Verdict.DONE) {
      breaker.succeeded(call.items.get(0).position());
      call.lanes.forEach(Lane::finish);
    } else if (call.items.size() > 1) {
      for (Item item : call.items) {
        item.single = true;
        item.traced = false;
      }
      call.lanes.forEach(lane -> lane.inCall = 0);
      if (call.spilled) {
        call.lanes.forEach(lane -> lane.keepOnly(0));
      }
    } else if (!call.lanes.get(0).partition.dropped) {
      Lane lane = call.lanes.get(0);
      lane.fail(failure(lane.first(), outcome, now));
    }
  }

  /** Frees the lanes of a call that has ended, and tells whether the pump has work now. */
  boolean free(Call call) {
    boolean wake = false;
    for (Lane lane : call.lanes) {
      Partition partition = lane.partition;
      lane.call = null;
      partition.callEnded();
      offer(lane);
      if (lane.isIdle() && lane.hasRows) {
        partition.urgent = true;
      } else if (lane.isIdle()) {
        partition.lanes.remove(lane.keyHash);
      }
      wake |= partition.urgent;
    }
    return (!awaited.isEmpty() && awaited.removeIf(Room::wantsMore)) || wake;
  }

  private void offer(Lane lane) {
    if (lane.call == null && !lane.items.isEmpty() && !lane.partition.halted) {
      ready.add(lane);
    }
  }

  private long delayForOtherVersion(long now) {
    otherVersionAt =
        Math.min(Math.max(otherVersionAt + OTHER_VERSION_GAP, now), now + OTHER_VERSION_SPREAD);
    return RETRY_FOR_OTHER_VERSION + otherVersionAt - now;
  }

  private Change failure(Item item, Outcome outcome, long now) {
    Verdict verdict = outcome.verdict();
    if (item.attempts == 0 && (verdict == Verdict.FAILED || verdict == Verdict.POSTPONED)) {
      breaker.firstAttemptFailed(item.position());
    }
    if (verdict == Verdict.POSTPONED || verdict == Verdict.FOR_OTHER_VERSION) {
      long delay = verdict == Verdict.POSTPONED ? RETRY_POSTPONED : delayForOtherVersion(now);
      return item.change(State.RETRY, item.attempts, item.deaths, delay, outcome.error());
    }

    int attempts = item.attempts + 1;
    State state = outcome.isFatal(attempts, spec.settings()) ? State.DEAD : State.RETRY;
    long delay = Math.max(delayAfter(attempts), outcome.leastDelay());
    return item.change(state, attempts, 0, delay, outcome.error());
  }
}

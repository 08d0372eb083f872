package io.outboxee.internal.engine.delivery;

import static java.util.Objects.requireNonNull;

import io.outboxee.EventReport.State;
import io.outboxee.internal.consumer.ConsumerSpec;
import io.outboxee.internal.engine.delivery.Partition.Tenure;
import io.outboxee.spi.store.Checkpoint.Change;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The unfinished events that one consumer holds in memory on this node, by partition and key.
 *
 * <p>Outside this package a window is only a handle to pass to the {@link Dispatcher}, whose lock
 * guards it.
 */
public final class Window {

  private static final int EVENTS = 2000;

  final ConsumerSpec spec;
  final boolean mayTransact;
  final ReadyLanes ready = new ReadyLanes();
  final Health health;

  int running;
  int transactions;

  /** The time up to which events that wait for another version have been spread out. */
  long otherVersionAt;

  /** Whether the last batch had events that could not share its call. */
  boolean mixedBatch;

  private final Map<Integer, Partition> partitions = new TreeMap<>();
  private final RandomGenerator random;

  /** The log and the parked rows each have their room, so that neither keeps the other out. */
  private final Room logRoom;

  private final Room parkedRoom;

  /** The rooms that a feeder is waiting for. */
  private final Set<Room> awaited = new HashSet<>();

  private int tenures;

  /** The lane of the event that was last taken from beyond the window. */
  private @Nullable Lane ahead;

  Window(ConsumerSpec spec, RandomGenerator random) {
    this.spec = spec;
    this.mayTransact = spec.router().mayTransact();
    this.random = random;
    this.health = new Health(spec.settings());
    this.logRoom = new Room(Math.max(EVENTS, 4 * spec.settings().concurrency()));
    this.parkedRoom = new Room(Math.max(EVENTS / 2, 4 * spec.settings().concurrency()));
  }

  /** The consumer, whose description never changes. */
  public ConsumerSpec spec() {
    return spec;
  }

  long delayAfter(int attempt) {
    return spec.settings().delayAfter(attempt, random);
  }

  boolean hasFreeCall() {
    return running < spec.settings().concurrency();
  }

  Collection<Partition> partitions() {
    return partitions.values();
  }

  Stream<Lane> lanes() {
    return partitions.values().stream().flatMap(partition -> partition.lanes().stream());
  }

  void own(Partition partition) {
    partitions.put(partition.cursor().partition(), partition);
    tenures++;
  }

  /** Stops or restarts the calls of a partition. */
  void setLeaving(Partition partition, boolean leaving) {
    Tenure tenure = leaving ? Tenure.LEAVING : Tenure.OWNED;
    if (partition.tenure != tenure) {
      partition.tenure = tenure;
      partition.urgent |= leaving;
      tenures++;
      reconsider(partition);
    }
  }

  /** Puts a partition's lanes where they now belong. */
  void reconsider(Partition partition) {
    partition.lanes().forEach(ready::remove);
    partition.lanes().forEach(this::makeReady);
  }

  /** Forgets a partition. Its running calls go on, but nothing comes of them. */
  void drop(Partition partition) {
    partitions.remove(partition.cursor().partition(), partition);
    partition.tenure = Tenure.DROPPED;
    tenures++;
    for (Lane lane : partition.lanes()) {
      ready.remove(lane);
      lane.abandon();
    }
  }

  /** Says what it wants. If a room is too full, the pump is woken when that changes. */
  Demand demand(long bytes, long logEnd, boolean parkedAreDue, long now) {
    logRoom.limitBytes(bytes);
    parkedRoom.limitBytes(bytes / 2);
    Map<Integer, Long> read = new TreeMap<>();
    long readUpTo = Long.MAX_VALUE;
    for (Partition partition : partitions.values()) {
      if (partition.tenure == Tenure.OWNED) {
        read.put(partition.cursor().partition(), partition.read);
        readUpTo = Math.min(readUpTo, partition.read);
      }
    }
    awaited.clear();
    boolean logged = readUpTo < logEnd && hasRoom(logRoom);
    boolean parked = parkedAreDue && !read.isEmpty() && hasRoom(parkedRoom);
    boolean backlog = readUpTo < logEnd || !awaited.isEmpty();
    health.filled(
        backlog && running + ready.size() < spec.settings().concurrency(), readUpTo, logEnd, now);
    if (readUpTo >= logEnd && health.isOvertaking()) {
      health.advanced(Long.MAX_VALUE, now);
    }
    Demand.Beyond beyond =
        awaited.contains(logRoom) ? Policy.beyond(this, now) : Demand.Beyond.WAIT;
    if (awaited.contains(parkedRoom) && Policy.parksAgain(this, now)) {
      spill(parkedRoom);
    }
    return new Demand(read, tenures, logged, parked, beyond, Policy.passesOver(health));
  }

  private boolean hasRoom(Room room) {
    if (!room.wantsMore()) {
      awaited.add(room);
    }
    return room.wantsMore();
  }

  /** Whether a room that a feeder waits for is worth filling now. */
  boolean takeFreedRoom() {
    return !awaited.isEmpty() && awaited.removeIf(Room::wantsMore);
  }

  Room freeParkedRoom() {
    return parkedRoom.rest();
  }

  /** Takes the log's next events. One whose key has parked events is parked behind them. */
  void offerLogged(List<Item> items, Set<Long> parkedKeys, long upTo, long now) {
    for (Item item : items) {
      Partition partition = partitionOf(item);
      if (partition.hasFinished(item) || isHeldAhead(item)) {
        continue;
      }
      Lane lane = partition.laneOf(item.event(), !parkedKeys.contains(item.event().keyHash()));
      if (lane.open) {
        add(lane, item, logRoom);
      } else {
        lane.record(Change.waiting(item.logged));
      }
    }
    for (Partition partition : partitions.values()) {
      if (partition.tenure == Tenure.OWNED) {
        partition.read = Math.max(partition.read, upTo);
      }
    }
    health.advanced(upTo, now);
  }

  private boolean isHeldAhead(Item item) {
    return ahead != null && !ahead.items.isEmpty() && ahead.first().position() == item.position();
  }

  /** Takes parked events, those of one key in their order. None follows one that is found dead. */
  void offerParked(List<Item.Offer> offers) {
    Set<Lane> dead = new HashSet<>();
    for (Item.Offer offer : offers) {
      Item item = offer.item();
      Lane lane = partitionOf(item).laneOf(item.event(), true);
      if (dead.contains(lane)) {
        continue;
      }
      if (!offer.wanted()) {
        lane.record(Change.finished(item.logged));
      } else if (item.deaths > 0 && item.attempts >= spec.settings().maxAttempts()) {
        String error = "Its node died during the last attempt. The event may be what ends the JVM.";
        lane.record(item.change(State.DEAD, item.attempts, item.deaths, 0, error));
        dead.add(lane);
      } else {
        add(lane, item, parkedRoom);
      }
      lane.open = offer.last() && !lane.unsaved;
    }
  }

  /** The position that an event from beyond the window must exceed to be taken now. */
  long takesAheadAfter() {
    if (ahead == null || !ahead.isAhead()) {
      return ahead == null || ahead.call == null ? 0 : Long.MAX_VALUE;
    }
    return ahead.call == null ? ahead.first().position() : Long.MAX_VALUE;
  }

  /** Takes an event that no unfinished one of its key precedes, in place of any that waits. */
  void offerAhead(Item item) {
    Partition partition = partitionOf(item);
    if (item.position() <= takesAheadAfter()
        || item.position() <= Math.max(partition.read, partition.suspectUpTo)
        || partition.hasLane(item.event().keyHash())
        || partition.hasFinished(item)) {
      return;
    }
    if (ahead != null && ahead.isAhead()) {
      evict(ahead);
    }
    item.single = true;
    Lane lane = partition.laneOf(item.event(), true);
    ahead = lane;
    add(lane, item, logRoom);
  }

  private Partition partitionOf(Item item) {
    return requireNonNull(partitions.get(item.event().partition()));
  }

  private void add(Lane lane, Item item, Room room) {
    item.enter(room);
    lane.add(item);
    if (lane.items.size() == 1) {
      makeReady(lane);
    }
  }

  /** Lets a lane's first event start, if it may. */
  void makeReady(Lane lane) {
    if (lane.call == null && !lane.items.isEmpty() && lane.partition.tenure == Tenure.OWNED) {
      ready.add(lane);
    }
  }

  /** The lanes whose first event has failed, and waits here for its next call. */
  Stream<Lane> waitingRetries() {
    return lanes()
        .filter(lane -> lane.call == null && !lane.items.isEmpty() && lane.first().hasFailed);
  }

  /** Takes the first event out of a lane that is not in a call. */
  void discardFirst(Lane lane) {
    ready.remove(lane);
    lane.removeFirst();
    makeReady(lane);
  }

  /** Parks every event that waits, so that it is read again. */
  void spillAll() {
    lanes().toList().forEach(this::evict);
  }

  /** Parks what waits in the log's room, to let later events in. */
  void spillLogged() {
    spill(logRoom);
  }

  private void spill(Room room) {
    lanes()
        .filter(lane -> lane.items.stream().anyMatch(item -> item.isIn(room)))
        .toList()
        .forEach(this::evict);
    health.spilled();
  }

  /** Parks what waits in a lane. What runs goes on, but no longer takes up room. */
  private void evict(Lane lane) {
    if (lane.items.size() > lane.inCall) {
      ready.remove(lane);
      lane.keepOnly(lane.inCall);
      lane.partition.removeIfIdle(lane);
    }
    lane.items.forEach(Item::leaveRoom);
    if (lane.call != null) {
      lane.call.spilled = true;
    }
  }
}

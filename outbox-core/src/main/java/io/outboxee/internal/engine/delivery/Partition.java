package io.outboxee.internal.engine.delivery;

import io.outboxee.internal.engine.delivery.Item.Row;
import io.outboxee.spi.Logged;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.Checkpoint;
import io.outboxee.spi.store.Checkpoint.Change;
import io.outboxee.spi.store.Cursor;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.LongPredicate;

/** A partition that this node owns: its lanes, and what has happened since its cursor was saved. */
final class Partition {

  /** A parked event whose call runs this long is marked as running, in case it ends the JVM. */
  private static final long MARK_AFTER = 100;

  /**
   * Whose it is.
   *
   * <pre>OWNED ⇄ LEAVING ──▶ DROPPED, and OWNED ──▶ DROPPED when it is taken away</pre>
   */
  enum Tenure {
    OWNED,
    /** It is being handed over, so no call starts and nothing is fed. */
    LEAVING,
    DROPPED
  }

  private final LongPredicate leaseHoldsAt;
  private final Map<Long, Lane> lanes = new HashMap<>();
  private final NavigableMap<Long, Change> changes = new TreeMap<>();

  /** The positions after the cursor that are finished and have a receipt, or are about to. */
  private final NavigableSet<Long> finishedAhead;

  private final List<Logged> owedReceipts = new ArrayList<>();

  Tenure tenure = Tenure.OWNED;

  /** Every event up to here has been offered to the lanes. */
  long read;

  /** Events up to here may have killed the last owners. */
  long suspectUpTo;

  /** Whether it needs a checkpoint sooner than the regular one. */
  boolean urgent;

  private Cursor cursor;
  private int running;
  private long lastFinished;
  private int delivered;
  private boolean active;

  Partition(Cursor cursor, Set<Long> receipts, LongPredicate leaseHoldsAt) {
    this.cursor = cursor;
    this.leaseHoldsAt = leaseHoldsAt;
    this.read = cursor.position();
    this.finishedAhead = new TreeSet<>(receipts);
  }

  Cursor cursor() {
    return cursor;
  }

  boolean mayCallAt(long now) {
    return tenure != Tenure.DROPPED && leaseHoldsAt.test(now);
  }

  Collection<Lane> lanes() {
    return lanes.values();
  }

  boolean hasLane(long keyHash) {
    return lanes.containsKey(keyHash);
  }

  /** The lane of an event's key, which is made if there is none. */
  Lane laneOf(StoredEvent event, boolean openIfNew) {
    Lane lane = lanes.get(event.keyHash());
    if (lane == null) {
      lane = new Lane(this, event.keyHash());
      lane.open = openIfNew;
      lanes.put(event.keyHash(), lane);
    }
    return lane;
  }

  /** Forgets a lane that has nothing left. One that has had parked rows waits for a checkpoint. */
  void removeIfIdle(Lane lane) {
    if (lane.isIdle() && lane.hasRows) {
      urgent = true;
    } else if (lane.isIdle()) {
      lanes.remove(lane.keyHash);
    }
  }

  boolean isAhead(Item item) {
    return item.position() > read;
  }

  /** Whether an event was delivered ahead of its turn. A transaction finds its own receipt. */
  boolean hasFinished(Item item) {
    return !finishedAhead.isEmpty()
        && finishedAhead.contains(item.position())
        && !item.route.transactional();
  }

  void record(Change change) {
    changes.put(change.position(), change);
    urgent = true;
  }

  int unsavedChanges() {
    return changes.size();
  }

  void finished(Item item) {
    if (!isAhead(item)) {
      lastFinished = Math.max(lastFinished, item.position());
      delivered++;
    } else if (!item.route.transactional()) {
      finishedAhead.add(item.position());
      owedReceipts.add(item.logged);
      delivered++;
    }
  }

  void callStarted() {
    running++;
  }

  void callEnded() {
    running--;
    active = true;
    urgent |= tenure == Tenure.LEAVING;
  }

  /** Whether all that has happened since the last save is that it has read others' events. */
  boolean hasOnlyRead() {
    return lanes.isEmpty() && !urgent && !active && tenure == Tenure.OWNED;
  }

  /**
   * Moves what is unsaved into a checkpoint, if there is any. The cursor passes every event that is
   * parked and, at a handover, every one that is finished. So what is unfinished before those is
   * parked too, and goes on from memory.
   *
   * @param patience how long a running call may hold the cursor back
   */
  Optional<Checkpoint> takeCheckpoint(long now, long patience, boolean mayTransact) {
    boolean wanted = urgent || active;
    boolean leaving = tenure == Tenure.LEAVING;
    lanes.values().forEach(lane -> markIfLong(lane, now, patience));
    long passed = Math.max(changes.isEmpty() ? 0 : changes.lastKey(), leaving ? lastFinished : 0);
    long position = read;
    for (Lane lane : lanes.values()) {
      position = Math.min(position, parkUpTo(lane, passed));
      lane.unsaved = false;
    }
    for (Logged finished : owedReceipts) {
      if (finished.position() > position) {
        changes.put(finished.position(), Change.finished(finished));
      }
    }
    boolean release = leaving && running == 0;
    boolean receipts = mayTransact || !finishedAhead.isEmpty();
    var checkpoint =
        new Checkpoint(
            cursor, position, List.copyOf(changes.values()), delivered, active, release, receipts);
    wanted |= release || position > cursor.position() || !changes.isEmpty();
    changes.clear();
    owedReceipts.clear();
    urgent = false;
    delivered = 0;
    active = false;
    return wanted ? Optional.of(checkpoint) : Optional.empty();
  }

  /** Parks the event of a long call as running, and those behind it, for the cursor to pass. */
  private void markIfLong(Lane lane, long now, long patience) {
    Call call = lane.call;
    if (call == null || lane.inCall == 0 || lane.isAhead()) {
      return;
    }
    Item item = lane.first();
    long lasted = now - call.startedAt;
    if (item.row != Row.RUNNING
        && (call.isSuspect() || lasted >= (item.row == Row.NONE ? patience : MARK_AFTER))) {
      item.row = Row.RUNNING;
      lane.record(call.running(item));
    }
    if (lasted >= patience) {
      parkUpTo(lane, read);
    }
  }

  /** Parks a lane's events up to a position, and returns how far the cursor may go for it. */
  private static long parkUpTo(Lane lane, long position) {
    for (Item item : lane.items) {
      if (item.row == Row.NONE) {
        if (item.position() > position) {
          return item.position() - 1;
        }
        item.row = Row.PARKED;
        lane.record(Change.waiting(item.logged));
      }
    }
    return Long.MAX_VALUE;
  }

  /** Takes note that a checkpoint is saved, and tells whether parked events may now be due. */
  boolean saved(Checkpoint checkpoint) {
    cursor = checkpoint.to();
    finishedAhead.headSet(cursor.position(), true).clear();
    boolean laneEnded = lanes.values().removeIf(lane -> lane.isIdle() && !lane.unsaved);
    return laneEnded || !checkpoint.changes().isEmpty();
  }
}

package io.outboxee.internal.engine;

import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.Checkpoint;
import io.outboxee.spi.store.Checkpoint.Change;
import io.outboxee.spi.store.Cursor;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** A partition that this node owns: its lanes, and what has happened since its cursor was saved. */
final class Partition {

  /** A call that runs this long leaves a trace in its parked row, in case it ends the JVM. */
  private static final long TRACE_AFTER = 100;

  final Lease lease;
  final Map<Long, Lane> lanes = new HashMap<>();

  /** The hashes of the keys whose last transaction could not begin. */
  final Set<Long> postponedKeys = new HashSet<>();

  private final NavigableMap<Long, Change> changes = new TreeMap<>();

  Cursor cursor;

  /** Every event up to here has been offered to the lanes. */
  long read;

  /** Events up to here may have killed the last owners. */
  long suspectUpTo;

  /** Whether it is being handed over, so that no call starts. */
  boolean halted;

  /** Whether it is no longer ours. */
  boolean dropped;

  /** Whether it needs a checkpoint sooner than the regular one. */
  boolean urgent;

  /** How many of its lanes are in a call. */
  int running;

  private long lastFinished;
  private int delivered;
  private boolean active;

  Partition(Cursor cursor, Lease lease) {
    this.cursor = cursor;
    this.lease = lease;
    this.read = cursor.position();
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

  void record(Change change) {
    changes.put(change.position(), change);
    urgent = true;
  }

  int unsavedChanges() {
    return changes.size();
  }

  void finished(long position) {
    lastFinished = Math.max(lastFinished, position);
    delivered++;
  }

  void callEnded() {
    running--;
    active = true;
    urgent |= halted;
  }

  /**
   * Moves what is unsaved into a checkpoint, if there is any. The cursor passes every event that is
   * parked and, at a handover, every one that is finished; so what is unfinished before those is
   * parked too, and goes on from memory.
   *
   * @param patience how long a running call may hold the cursor back
   */
  Optional<Checkpoint> takeCheckpoint(long now, long patience, boolean receipts) {
    boolean wanted = urgent || active;
    lanes.values().forEach(lane -> traceCall(lane, now, patience));
    long passed = Math.max(changes.isEmpty() ? 0 : changes.lastKey(), halted ? lastFinished : 0);
    long position = read;
    for (Lane lane : lanes.values()) {
      position = Math.min(position, parkUpTo(lane, passed));
      lane.unsaved = false;
    }
    boolean release = halted && running == 0;
    var checkpoint =
        new Checkpoint(
            cursor, position, List.copyOf(changes.values()), delivered, active, release, receipts);
    wanted |= release || position > cursor.position() || !changes.isEmpty();
    changes.clear();
    urgent = false;
    delivered = 0;
    active = false;
    return wanted ? Optional.of(checkpoint) : Optional.empty();
  }

  private static void traceCall(Lane lane, long now, long patience) {
    Call call = lane.call;
    if (call != null && lane.inCall > 0 && !lane.first().traced) {
      Item item = lane.first();
      if (call.alone || now - call.startedAt >= (item.hasRow ? TRACE_AFTER : patience)) {
        item.traced = true;
        item.hasRow = true;
        lane.record(call.unended(item));
      }
    }
  }

  /** Parks a lane's events up to a position, and returns how far the cursor may go for it. */
  private static long parkUpTo(Lane lane, long position) {
    for (Item item : lane.items) {
      if (!item.hasRow) {
        if (item.position() > position) {
          return item.position() - 1;
        }
        item.hasRow = true;
        lane.record(Change.waiting(item.logged));
      }
    }
    return Long.MAX_VALUE;
  }

  /** Takes note that a checkpoint is saved, and tells whether parked events may now be due. */
  boolean saved(Checkpoint checkpoint) {
    cursor = checkpoint.to();
    boolean laneEnded = lanes.values().removeIf(lane -> lane.isIdle() && !lane.unsaved);
    return laneEnded || !checkpoint.changes().isEmpty();
  }
}

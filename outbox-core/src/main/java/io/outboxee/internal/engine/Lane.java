package io.outboxee.internal.engine;

import io.outboxee.spi.store.Checkpoint.Change;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * The first unfinished events of one key, in order; only the first may start. A lane outlives its
 * events until what became of their parked rows is saved, because while it exists it, and not the
 * database, speaks for its key.
 */
final class Lane {

  final Partition partition;
  final long keyHash;
  final ArrayDeque<Item> items = new ArrayDeque<>(2);

  /** False if the key has more events, which are parked; new ones must then be parked too. */
  boolean open = true;

  boolean hasRows;
  boolean unsaved;

  /** The call that has the first {@link #inCall} events. */
  @Nullable Call call;

  int inCall;

  Lane(Partition partition, long keyHash) {
    this.partition = partition;
    this.keyHash = keyHash;
  }

  Item first() {
    return items.getFirst();
  }

  boolean isIdle() {
    return call == null && items.isEmpty();
  }

  void add(Item item) {
    items.add(item);

    hasRows |= item.hasRow;
  }

  /** Queues a change of a parked row for the next checkpoint. */
  void record(Change change) {
    hasRows = true;
    unsaved = true;
    partition.record(change);
  }

  /** Removes the events of the call, which succeeded. */
  void finish() {
    for (; inCall > 0; inCall--) {
      Item item = forget(items.removeFirst());
      partition.finished(item.position());
      if (item.hasRow) {
        record(Change.finished(item.logged));
      }
    }
  }

  /** Parks the first event as given, and the others behind it. */
  void fail(Change change) {
    keepOnly(1);
    forget(items.removeFirst());
    inCall = 0;
    record(change);
  }

  /** Leaves all but the first events to the parked rows. */
  void keepOnly(int count) {
    open = false;
    while (items.size() > count) {
      Item item = forget(items.removeLast());
      if (!item.hasRow) {
        record(Change.waiting(item.logged));
      }
    }
  }

  /** Drops everything, as the partition is no longer ours. */
  void abandon() {
    items.forEach(Lane::forget);
    items.clear();
    inCall = 0;
  }

  private static Item forget(Item item) {
    item.leaveRoom();
    return item;
  }
}

package io.outboxee.internal.engine.delivery;

import io.outboxee.spi.store.Checkpoint.Change;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * The first unfinished events of one key, in order. Only the first may start.
 *
 * <p>While a lane exists it holds the current state of its key, and the parked rows may be out of
 * date. So a lane whose events are gone stays until what became of their rows is saved.
 */
final class Lane {

  final Partition partition;
  final long keyHash;
  final ArrayDeque<Item> items = new ArrayDeque<>(2);

  /** False if the key has more events, which are parked. New ones must then be parked too. */
  boolean open = true;

  /** Whether any event of it was ever parked. */
  boolean hasRows;

  /** Whether it has recorded a change that no checkpoint has taken yet. */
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

  /** Whether any event of its key waits for the first, here or among the parked ones. */
  boolean hasLaterEvents() {
    return items.size() > 1 || !open;
  }

  boolean isIdle() {
    return call == null && items.isEmpty();
  }

  /** Whether its first event was fetched from beyond what the partition has read. */
  boolean isAhead() {
    return !items.isEmpty() && partition.isAhead(first());
  }

  void add(Item item) {
    items.add(item);
    hasRows |= item.row != Item.Row.NONE;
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
      partition.finished(first());
      removeFirst();
    }
  }

  /** Removes the first event, which needs no more delivery. */
  void removeFirst() {
    Item item = items.removeFirst();
    item.leaveRoom();
    if (item.row != Item.Row.NONE) {
      record(Change.finished(item.logged));
    }
  }

  /** Parks the first event as given, and the others behind it. */
  void fail(Change change) {
    keepOnly(1);
    items.removeFirst().leaveRoom();
    inCall = 0;
    record(change);
  }

  /** Leaves all but the first events to the parked rows. One that is ahead is left to the log. */
  void keepOnly(int count) {
    open = false;
    while (items.size() > count) {
      Item item = items.removeLast();
      item.leaveRoom();
      if (item.row == Item.Row.NONE && !partition.isAhead(item)) {
        record(Change.waiting(item.logged));
      }
    }
  }

  /** Drops its events without a trace, since the log or another node has them. */
  void abandon() {
    items.forEach(Item::leaveRoom);
    items.clear();
    inCall = 0;
  }
}

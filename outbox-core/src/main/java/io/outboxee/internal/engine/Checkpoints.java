package io.outboxee.internal.engine;

import io.outboxee.spi.Mark;
import io.outboxee.spi.store.Checkpoint;
import io.outboxee.spi.store.CursorStore;
import io.outboxee.spi.store.LogStore;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Saves the cursors of all consumers in one transaction: twice a second, and sooner for a partition
 * with parked events or a handover. A save whose fate is unknown is repeated as it was.
 */
final class Checkpoints {

  private static final Logger LOG = System.getLogger(Checkpoints.class.getName());
  private static final long REGULAR_MILLIS = 500;
  private static final long URGENT_MILLIS = 20;
  private static final long LONGEST_PATIENCE = 5000;

  private final CursorStore cursors;
  private final Tail tail;
  private final Dispatcher dispatcher;
  private final long patience;
  private final List<Pending> pending = new ArrayList<>();
  private Mark seen = Mark.START;
  private long regularAt;
  private long urgentAt;

  Checkpoints(CursorStore cursors, Tail tail, Dispatcher dispatcher, Duration lease) {
    this.cursors = cursors;
    this.tail = tail;
    this.dispatcher = dispatcher;
    this.patience = Math.min(LONGEST_PATIENCE, lease.toMillis() / 2);
  }

  /** Has the next step save everything. */
  void hurry() {
    regularAt = 0;
  }

  /** Finishes a save that failed, or throws. */
  void resume() {
    if (!pending.isEmpty()) {
      List<Checkpoint> refused =
          cursors.save(seen, pending.stream().map(Pending::checkpoint).toList());
      synchronized (dispatcher) {
        pending.forEach(saved -> apply(saved, refused.contains(saved.checkpoint())));
      }
      if (!refused.isEmpty()) {
        LOG.log(
            Level.WARNING,
            "This node has lost {0} partitions; their new owners may repeat events",
            refused.size());
        tail.forget();
        tail.markStale();
      }
      pending.clear();
    }
    synchronized (dispatcher) {
      dispatcher.suspects.saved();
    }
  }

  void step(List<LiveConsumer> consumers, long now, Alarm alarm) {
    boolean regular = now >= regularAt;
    synchronized (dispatcher) {
      boolean urgent = now >= urgentAt || dispatcher.suspects.awaitsSave();
      for (LiveConsumer consumer : consumers) {
        for (Partition partition : consumer.window.partitions.values()) {
          if (regular
              || (partition.urgent && (urgent || partition.unsavedChanges() >= LogStore.PAGE))) {
            partition
                .takeCheckpoint(now, patience, consumer.window.mayTransact)
                .ifPresent(checkpoint -> pending.add(new Pending(consumer, partition, checkpoint)));
          } else if (partition.urgent) {
            alarm.at(urgentAt);
          }
        }
      }
      dispatcher.suspects.saving();
    }
    if (regular) {
      regularAt = now + REGULAR_MILLIS;
    }
    if (!pending.isEmpty()) {
      seen = tail.end();
      urgentAt = now + URGENT_MILLIS;
      alarm.at(now);
    }
    resume();
    alarm.at(regularAt);
  }

  private static void apply(Pending saved, boolean refused) {
    LiveConsumer consumer = saved.consumer();
    if (refused || saved.checkpoint().release()) {
      consumer.window.drop(saved.partition());
    } else if (saved.partition().saved(saved.checkpoint())) {
      consumer.anyParked = true;
      consumer.parkedDueAt = 0;
    }
  }

  private record Pending(LiveConsumer consumer, Partition partition, Checkpoint checkpoint) {}
}

package io.outboxee.internal.engine.delivery;

import io.outboxee.internal.engine.loop.Alarm;
import io.outboxee.spi.store.Checkpoint;
import io.outboxee.spi.store.LogStore;
import io.outboxee.support.EngineSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Decides when the partitions are saved: twice a second, and sooner for one with parked events or a
 * handover. A consumer that has only passed over others' events is saved seldom, since after a
 * crash it loses nothing by reading them again.
 */
public final class Saves {

  private static final long REGULAR_MILLIS = 500;
  private static final long URGENT_MILLIS = 20;

  /** The longest that a running call holds its cursor back. */
  private static final long LONGEST_PATIENCE = 5000;

  /** How far the cursor of such a consumer may lag, in positions and in time. */
  private static final long IDLE_POSITIONS = 2000;

  private static final long IDLE_MILLIS = 300_000;

  private final Suspects suspects;
  private final long patience;
  private final long idleMillis;

  /** Since when each consumer has had nothing to save but its reading. */
  private final Map<Window, Long> idleSince = new HashMap<>();

  private long regularAt;
  private long urgentAt;
  private boolean hurried;

  /** A checkpoint on its way to the store. */
  public static final class Save {
    private final Window window;
    private final Partition partition;
    private final Checkpoint checkpoint;

    private Save(Window window, Partition partition, Checkpoint checkpoint) {
      this.window = window;
      this.partition = partition;
      this.checkpoint = checkpoint;
    }

    /** What to save. */
    public Checkpoint checkpoint() {
      return checkpoint;
    }
  }

  /** Retention waits for every cursor, so none may lag by more than half of it. */
  Saves(EngineSettings settings, Suspects suspects) {
    this.suspects = suspects;
    patience = Math.min(LONGEST_PATIENCE, settings.lease().toMillis() / 2);
    Duration retention = settings.retention();
    idleMillis = retention == null ? IDLE_MILLIS : Math.min(IDLE_MILLIS, retention.toMillis() / 2);
  }

  void hurry() {
    hurried = true;
  }

  void forget(Window window) {
    idleSince.remove(window);
  }

  List<Save> take(Collection<Window> windows, long now, Alarm alarm) {
    List<Save> taken = new ArrayList<>();
    boolean regular = hurried || now >= regularAt;
    for (Window window : windows) {
      boolean whole = regular && (hurried || !mayLag(window, now));
      for (Partition partition : window.partitions()) {
        if (whole || isPressing(partition, now)) {
          partition
              .takeCheckpoint(now, patience, window.mayTransact)
              .ifPresent(checkpoint -> taken.add(new Save(window, partition, checkpoint)));
        } else if (partition.urgent) {
          alarm.at(urgentAt);
        }
      }
    }
    suspects.saving();
    hurried = false;
    if (regular) {
      regularAt = now + REGULAR_MILLIS;
    }
    if (!taken.isEmpty()) {
      urgentAt = now + URGENT_MILLIS;
    }
    alarm.at(taken.isEmpty() ? regularAt : now);
    return taken;
  }

  private boolean isPressing(Partition partition, long now) {
    return partition.urgent
        && (now >= urgentAt
            || suspects.awaitsSave()
            || partition.unsavedChanges() >= LogStore.PAGE);
  }

  private boolean mayLag(Window window, long now) {
    boolean mayLag =
        window.partitions().stream()
                .allMatch(
                    partition ->
                        partition.hasOnlyRead()
                            && partition.read - partition.cursor().position() < IDLE_POSITIONS)
            && now - idleSince.computeIfAbsent(window, key -> now) < idleMillis;
    if (!mayLag) {
      idleSince.remove(window);
    }
    return mayLag;
  }

  /** Returns the windows whose parked events may now be due. */
  Set<Window> saved(List<Save> taken, List<Checkpoint> refused) {
    Set<Window> changed = new HashSet<>();
    for (Save save : taken) {
      if (save.checkpoint.release() || refused.contains(save.checkpoint)) {
        save.window.drop(save.partition);
      } else if (save.partition.saved(save.checkpoint)) {
        changed.add(save.window);
      }
    }
    suspects.saved();
    return changed;
  }
}

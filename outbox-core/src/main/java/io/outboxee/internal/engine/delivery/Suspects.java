package io.outboxee.internal.engine.delivery;

import io.outboxee.internal.engine.loop.Alarm;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the event that kills the JVM. Once the owners of a partition have died twice without moving
 * its cursor, its backlog runs for a while one event at a time on this node, each with its attempt
 * saved first. The culprit then uses up its attempts, and the others do not.
 */
final class Suspects {

  private static final int CRASHES = 2;

  private final long period;
  private final Map<Window, Inquiry> inquiries = new HashMap<>();
  private @Nullable Call current;
  private Stage stage = Stage.RUNNING;

  private enum Stage {
    ANNOUNCED,
    SAVING,
    CLEARED,
    RUNNING
  }

  /** An inquiry lasts for the period, and for as many calls as could have been running. */
  private static final class Inquiry {
    long endsAt = Alarm.NEVER;
    int calls;
  }

  /** The period also bounds how long one suspect keeps the others waiting. */
  Suspects(long period) {
    this.period = period;
  }

  /** Looks at a partition that has just been claimed, with the log ending at this position. */
  void examine(Window window, Partition partition, long end) {
    if (partition.cursor().crashes() >= CRASHES) {
      partition.suspectUpTo = end;
      inquiries.put(window, new Inquiry());
    }
  }

  void forget(Window window) {
    inquiries.remove(window);
  }

  boolean mayRunOne(long now) {
    return current == null || (stage == Stage.RUNNING && now - current.startedAt >= period);
  }

  /** Holds a call until its attempt is saved. */
  void announce(Call call, long now) {
    current = call;
    stage = Stage.ANNOUNCED;
    call.lanes.get(0).partition.urgent = true;
    Window window = call.window;
    Inquiry inquiry = inquiries.get(window);
    if (inquiry == null) {
      return;
    }
    inquiry.endsAt = Math.min(inquiry.endsAt, now + period);
    if (++inquiry.calls >= window.spec.settings().concurrency() && now >= inquiry.endsAt) {
      inquiries.remove(window);
      for (Partition partition : window.partitions()) {
        partition.suspectUpTo = 0;
        window.reconsider(partition);
      }
    }
  }

  boolean awaitsSave() {
    return stage == Stage.ANNOUNCED;
  }

  /** Checkpoints are being built, so the announced attempt is in them. */
  void saving() {
    advance(Stage.ANNOUNCED, Stage.SAVING);
  }

  /** The checkpoints are saved, or their partitions dropped. */
  void saved() {
    advance(Stage.SAVING, Stage.CLEARED);
  }

  boolean hasCleared() {
    return stage == Stage.CLEARED;
  }

  @Nullable Call takeCleared() {
    return advance(Stage.CLEARED, Stage.RUNNING) ? current : null;
  }

  void ended(Call call) {
    if (call == current) {
      current = null;
    }
  }

  private boolean advance(Stage from, Stage to) {
    boolean applies = stage == from;
    if (applies) {
      stage = to;
    }
    return applies;
  }
}

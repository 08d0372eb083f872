package io.outboxee.internal.engine.log;

import io.outboxee.internal.engine.loop.Alarm;
import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.spi.store.LogStore;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Decides when this node sequences: at once after a commit when idle, a little later under load so
 * that batches grow, when a delayed event is due, and on a timer for what a dead node left staged.
 */
final class Sequencer {

  private static final long SWEEP_MILLIS = 1000;
  private static final long MAX_LINGER = 20;

  private final LogStore log;
  private final Tail tail;
  private final Scheduler scheduler;
  private final Duration dedupWindow;
  private final AtomicInteger commits = new AtomicInteger();
  private boolean again;
  private long lingerUntil;
  private long sweepAt;

  Sequencer(LogStore log, Tail tail, Scheduler scheduler, Duration dedupWindow) {
    this.log = log;
    this.tail = tail;
    this.scheduler = scheduler;
    this.dedupWindow = dedupWindow;
  }

  /** Notes a commit, from any thread, and tells whether it is the first since the last pass. */
  boolean committed() {
    return commits.getAndIncrement() == 0;
  }

  void step(long now, Alarm alarm) {
    if (now >= sweepAt) {
      again |= log.hasStaged();
      sweepAt = now + SWEEP_MILLIS;
    }
    if (now >= nextPassAt()) {
      pass(now);
    }
    alarm.at(Math.min(sweepAt, nextPassAt()));
  }

  /** Whether no event is staged or due. If one is, the next step takes it. */
  boolean isDrained(long now) {
    again |= log.hasStaged();
    return !again && now < tail.nextDueAt();
  }

  private long nextPassAt() {
    if (again) {
      return 0;
    }
    return commits.get() > 0 ? lingerUntil : Math.max(lingerUntil, tail.nextDueAt());
  }

  private void pass(long now) {
    int load = commits.getAndSet(0);
    again = true;
    again = tail.sequence(scheduler.random().nextLong(), dedupWindow, now);
    lingerUntil = scheduler.now() + (load == 1 ? 0 : Math.min(MAX_LINGER, Math.max(2, load)));
  }
}

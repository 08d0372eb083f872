package io.outboxee.sse.internal.hub;

import java.time.Duration;

/** The hub's threads. */
public interface Threads {

  /** Runs a task that may block, after those that wait already. */
  void write(Runnable task);

  /** Runs a task that never blocks, on the one timer thread. */
  Timer after(Duration delay, Runnable task);

  /** A task that waits for its time. */
  @FunctionalInterface
  interface Timer {
    /** Keeps it from running, unless it has begun. */
    void cancel();
  }
}

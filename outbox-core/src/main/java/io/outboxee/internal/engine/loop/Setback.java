package io.outboxee.internal.engine.loop;

import io.outboxee.spi.runtime.Scheduler;

/** Leaves a part of the pump's step out for a while after it fails, so that the rest gets done. */
public final class Setback {

  private static final long MILLIS = 2000;

  private long retryAt;

  /** The pause counts from the failure, which may have taken longer than that to come. */
  public void attempt(long now, Scheduler clock, Runnable part) {
    if (now >= retryAt) {
      try {
        part.run();
      } catch (RuntimeException | Error e) {
        retryAt = clock.now() + MILLIS;
        throw e;
      }
    }
  }
}

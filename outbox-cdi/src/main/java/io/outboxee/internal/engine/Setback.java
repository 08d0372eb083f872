package io.outboxee.internal.engine;

/** Leaves a part of the pump's step out for a while after it fails, so that the rest gets done. */
final class Setback {

  private static final long MILLIS = 2000;

  private long retryAt;

  void attempt(long now, Runnable part) {
    if (now >= retryAt) {
      retryAt = now + MILLIS;
      part.run();
      retryAt = 0;
    }
  }
}

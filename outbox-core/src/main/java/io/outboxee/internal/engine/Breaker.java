package io.outboxee.internal.engine;

import io.outboxee.internal.consumer.ConsumerSettings;

/**
 * Holds a consumer back as a whole when one new event after another fails, since parking the whole
 * log would only spend attempts. It then lets one probe through at a time, until any call succeeds.
 */
final class Breaker {

  private static final int FAILURES_TO_TRIP = 20;
  private static final long LONGEST_PAUSE = 5000;

  private final long pause;
  private int failures;
  private long probeAt;
  private long newestSuccess;

  Breaker(ConsumerSettings settings) {
    pause = Math.min(LONGEST_PAUSE, 2 * settings.initialDelay().toMillis());
  }

  boolean isTripped() {
    return failures >= FAILURES_TO_TRIP;
  }

  /** When the next call may start. */
  long allowsAt() {
    return isTripped() ? probeAt : 0;
  }

  void started(long now) {
    probeAt = now + pause;
  }

  void succeeded(long position) {
    failures = 0;
    newestSuccess = Math.max(newestSuccess, position);
  }

  /** An event that is older than one that succeeded says nothing about the downstream. */
  void firstAttemptFailed(long position) {
    if (position > newestSuccess) {
      failures = Math.min(FAILURES_TO_TRIP, failures + 1);
    }
  }
}

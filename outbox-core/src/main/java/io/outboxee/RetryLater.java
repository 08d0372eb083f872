package io.outboxee;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Anywhere in the cause chain of a consumer's failure, puts the event's next attempt off by at
 * least this long: for a downstream that says when to come back. The attempt counts as failed.
 */
public class RetryLater extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final Duration LONGEST = Duration.ofDays(30);

  private final Duration delay;

  /** Says what failed, and how long to wait. More than 30 days count as 30. */
  public RetryLater(String message, Duration delay) {
    this(message, delay, null);
  }

  /** The same, and keeps the cause. */
  public RetryLater(String message, Duration delay, @Nullable Throwable cause) {
    super(message, cause);
    this.delay =
        delay.isNegative() ? Duration.ZERO : delay.compareTo(LONGEST) > 0 ? LONGEST : delay;
  }

  /** The least wait before the next attempt. */
  public Duration delay() {
    return delay;
  }
}

package io.outboxee;

import org.jspecify.annotations.Nullable;

/**
 * A choice among a consumer's failed events.
 *
 * @param consumer the consumer's name
 * @param dead whether it means the dead events, or those that will be tried again
 * @param cause a {@link FailureCause#id}, or null for any
 * @param upTo the highest position
 */
public record Failures(String consumer, boolean dead, @Nullable String cause, long upTo) {

  /** Refuses a cause that is no cause's id. */
  public Failures {
    if (cause != null && !cause.matches("[0-7][0-9a-f]{15}")) {
      throw new IllegalArgumentException(
          "The cause is not the id of one. Take it from the list of the consumer's causes.");
    }
  }

  /** All dead events of a consumer. */
  public static Failures dead(String consumer) {
    return new Failures(consumer, true, null, Long.MAX_VALUE);
  }

  /** All events of a consumer that have failed and will be tried again. */
  public static Failures retrying(String consumer) {
    return new Failures(consumer, false, null, Long.MAX_VALUE);
  }

  /** Only those with this cause. */
  public Failures cause(String cause) {
    return new Failures(consumer, dead, cause, upTo);
  }

  /** Only those up to this position. */
  public Failures upTo(long upTo) {
    return new Failures(consumer, dead, cause, upTo);
  }
}

package io.outboxee;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A choice among a consumer's failed events. It is immutable: each option returns a copy. */
public final class Failures {

  private final String consumer;
  private final boolean dead;
  private final @Nullable String cause;
  private final long upTo;

  private Failures(String consumer, boolean dead, @Nullable String cause, long upTo) {
    if (cause != null && !cause.matches("[0-7][0-9a-f]{15}")) {
      throw new IllegalArgumentException(
          "The cause is not the id of one. Take it from the list of the consumer's causes.");
    }
    this.consumer = consumer;
    this.dead = dead;
    this.cause = cause;
    this.upTo = upTo;
  }

  /** All dead events of a consumer. */
  public static Failures dead(String consumer) {
    return new Failures(consumer, true, null, Long.MAX_VALUE);
  }

  /** All events of a consumer that have failed and will be tried again. */
  public static Failures retrying(String consumer) {
    return new Failures(consumer, false, null, Long.MAX_VALUE);
  }

  /** Only those with this cause. Text that is no {@link FailureCause#id} is refused. */
  public Failures cause(String cause) {
    return new Failures(consumer, dead, cause, upTo);
  }

  /** Only those up to this position. */
  public Failures upTo(long upTo) {
    return new Failures(consumer, dead, cause, upTo);
  }

  /** The consumer's name. */
  public String consumer() {
    return consumer;
  }

  /** Whether it means the dead events, and not the retrying ones. */
  public boolean dead() {
    return dead;
  }

  /** A {@link FailureCause#id}, or null for any cause. */
  public @Nullable String cause() {
    return cause;
  }

  /** The highest position. */
  public long upTo() {
    return upTo;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Failures that && parts().equals(that.parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }

  @Override
  public String toString() {
    return "Failures[consumer=%s, dead=%s, cause=%s, upTo=%s]"
        .formatted(consumer, dead, cause, upTo);
  }

  private List<@Nullable Object> parts() {
    return Arrays.asList(consumer, dead, cause, upTo);
  }
}

package io.outboxee;

import java.time.Instant;

/**
 * A consumer's failed events whose errors are alike: the root exception has the same class, and the
 * same message but for numbers, addresses and quoted text.
 *
 * @param consumer the consumer's name
 * @param dead whether they are dead, or will be tried again
 * @param id names the cause, the same on every node and at any time
 * @param summary what the errors have in common
 * @param events how many there are
 * @param first the lowest of their positions
 * @param last the highest
 * @param since when the first was published
 * @param error the first one's error, with its stack trace
 */
public record FailureCause(
    String consumer,
    boolean dead,
    String id,
    String summary,
    long events,
    long first,
    long last,
    Instant since,
    String error) {

  /** The state of these events: {@code DEAD} or {@code RETRYING}. */
  public EventReport.State state() {
    return dead ? EventReport.State.DEAD : EventReport.State.RETRYING;
  }

  /** These events, and none that is newer. */
  public Failures failures() {
    return (dead ? Failures.dead(consumer) : Failures.retrying(consumer)).cause(id).upTo(last);
  }
}

package io.outboxee;

/**
 * An event that a consumer has not been able to finish. {@link OutboxAdmin#event} has its payload.
 *
 * @param event what identifies it
 * @param attempts how many attempts it has used
 * @param error the last error, with its stack trace
 */
public record FailedEvent(EventSummary event, int attempts, String error) {

  /** Its place in the log, for {@link OutboxAdmin#retry} and {@link OutboxAdmin#discard}. */
  public long position() {
    return event.position();
  }
}

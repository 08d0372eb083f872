package io.outboxee;

import java.time.Duration;
import java.util.List;

/**
 * Shows and steers the consumers of the whole cluster. Inject it. No call joins the caller's
 * transaction, and an unknown consumer name is an {@link IllegalArgumentException}.
 */
public interface OutboxAdmin {

  /** The state of every consumer that the database knows, by name. */
  List<ConsumerStatus> status();

  /** The state of one consumer. */
  ConsumerStatus status(String consumer);

  /**
   * Stops a consumer on all nodes. It gets no event published after this returns, until resumed.
   */
  void pause(String consumer);

  /** Lets a paused consumer go on where it stopped. */
  void resume(String consumer);

  /** A page of a consumer's dead events, oldest first, after this position (0 for the first). */
  List<FailedEvent> dead(String consumer, long afterPosition, int limit);

  /** Like {@link #dead}, for events that failed or could not be read and will be tried again. */
  List<FailedEvent> retrying(String consumer, long afterPosition, int limit);

  /**
   * Makes a dead or retrying event due now, with all its attempts.
   *
   * @return false if the consumer has no such event
   */
  boolean retry(String consumer, long position);

  /**
   * Gives a dead or retrying event up for good, so that its key goes on.
   *
   * @return false if the consumer has no such event
   */
  boolean discard(String consumer, long position);

  /**
   * Forgets the types and topics that only other versions of a consumer took, and gives up its
   * events of those. Call it on a node with the current version, once the others are gone.
   */
  void narrow(String consumer);

  /**
   * Deletes a consumer with its backlog and its dead events.
   *
   * @throws IllegalStateException if a live node still has it
   */
  void remove(String consumer);

  /** Applies the migrations that the database lacks, whatever {@code outbox.migrate} says. */
  void migrate();

  /**
   * Waits until the running consumers have finished every committed event, retries included. Events
   * that are not due yet, dead events and those behind them are not waited for.
   *
   * @return false if the time ran out first
   */
  boolean awaitIdle(Duration timeout);
}

package io.outboxee;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Shows and steers the consumers of the whole cluster. Inject it. No call joins the caller's
 * transaction, and an unknown consumer name is an {@link UnknownConsumer}. Each change is logged
 * under {@code io.outboxee.audit}. A limit is from 1 to 1,000.
 */
public interface OutboxAdmin {

  /**
   * The same, with changes logged under this name, or as anonymous if it is null. It checks no
   * roles.
   */
  OutboxAdmin as(@Nullable String operator);

  /** The ends of the log. */
  LogStatus log();

  /** The state of every consumer that the database knows, by name. */
  List<ConsumerStatus> status();

  /** The state of one consumer. */
  ConsumerStatus status(String consumer);

  /**
   * Finds events that are in the log, parked or delayed. A call reads at most 500,000 positions, so
   * go on while the page has a next one.
   */
  EventPage find(EventSearch search, int limit);

  /**
   * Finds a consumer's failed events, newest first. For the next page, ask {@link Failures#upTo}
   * the position before the last one.
   */
  List<FailedEvent> find(Failures failures, int limit);

  /** The event at a position and what each consumer did with it, unless it is purged. */
  Optional<EventReport> event(long position);

  /** Why a consumer's events have failed: up to 50 causes, the dead and the most common first. */
  List<FailureCause> causes(String consumer);

  /**
   * Stops a consumer on all nodes. It gets no event published after this returns, until resumed.
   */
  void pause(String consumer);

  /** Lets a paused consumer go on where it stopped. */
  void resume(String consumer);

  /**
   * Makes a dead or retrying event due now, with all its attempts.
   *
   * @return false if the consumer has no such event
   */
  boolean retry(String consumer, long position);

  /** Retries all of these events, 1,000 in a transaction, and returns how many. */
  long retry(Failures failures);

  /**
   * Gives a dead or retrying event up for good, so that its key goes on.
   *
   * @return false if the consumer has no such event
   */
  boolean discard(String consumer, long position);

  /**
   * Discards all of these events, 1,000 in a transaction, and returns how many. The events that
   * waited behind them go on, and are not discarded if they fail too.
   */
  long discard(Failures failures);

  /**
   * The position to replay from for the events that entered the log at this time or later. It is a
   * purged one if retention may have deleted some of them.
   */
  long positionAt(Instant time);

  /** What {@link #replay} would repeat now. It changes nothing, and the consumer may be running. */
  Replay previewReplay(String consumer, long from);

  /**
   * Has a paused consumer get its events from a position on again, once it is resumed. That repeats
   * their effects, database writes included. Its failed events among them start afresh.
   *
   * @throws IllegalStateException if it is not paused, or a call of it still runs after 15 seconds
   */
  Replay replay(String consumer, long from);

  /**
   * Erases the payload, headers, key and errors of the committed events with an id or a key,
   * wherever they are kept. No consumer or stream gets them any more. This node has dropped them
   * from memory on return, and the others do so within a second; a call that is running ends as
   * usual.
   *
   * @param search an id or a key, and optionally a topic
   * @return how many events were erased
   */
  long erase(EventSearch search);

  /**
   * Forgets the types and topics that only other versions of a consumer took, and gives up its
   * events of those. Call it on a node with the current version, once the others are gone.
   */
  void narrow(String consumer);

  /**
   * Deletes a consumer with its backlog and its dead events.
   *
   * @throws IllegalStateException if this node has it, or another still runs it
   */
  void remove(String consumer);

  /** Applies the migrations that the database lacks, whatever {@code outbox.migrate} says. */
  void migrate();

  /**
   * Waits until the running consumers have finished every committed event, retries included.
   * Delayed events, dead events and those behind a dead one are not waited for.
   *
   * @return false if the time ran out first
   */
  boolean awaitIdle(Duration timeout);
}

package io.outboxee.spi.store;

import io.outboxee.EventSearch;
import io.outboxee.EventSummary;
import io.outboxee.FailedEvent;
import io.outboxee.Failures;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What an operator looks for. A search for a key goes by its hash, which a tombstone keeps. Lists
 * of events are newest first unless they say otherwise.
 */
public interface SearchStore {

  /** Events of the log after a position. The search's times are left to the caller. */
  List<EventSummary> logged(EventSearch search, long after, int limit);

  /**
   * A consumer's parked events after a position. The search's times mean when they were published.
   */
  List<EventSummary> parked(long consumer, EventSearch search, long after, int limit);

  /** The positions of the events of a type in a stretch of the log, in any order. */
  List<Long> loggedOfType(String type, long after, long upTo);

  /** The same among a consumer's parked events. */
  List<Long> parkedOfType(long consumer, String type, long after, long upTo);

  /** The position just before this many parked events up to another, or 0 if there are fewer. */
  long beforeParked(long consumer, long upTo, int count);

  /** Delayed events by id, key and topic, the next due first. */
  List<EventSummary> delayed(EventSearch search, int limit);

  /** When the event at a position entered the log, if it is there. */
  Optional<Instant> loggedAt(long position);

  /** A consumer's failed events. */
  List<FailedEvent> failures(long consumer, Failures which, int limit);

  /** A consumer's failed events by cause: the dead ones first, and then the most common. */
  List<Group> causes(long consumer, int limit);

  /** The state of a parked event, if the consumer has it. */
  Optional<Standing> standing(long consumer, long position);

  /** The parked events that wait behind one, in their order. */
  List<EventSummary> behind(long consumer, long position, int limit);

  /** The failed events with one cause. The time and the error are those of the first. */
  record Group(
      boolean dead, long cause, long events, long first, long last, Instant since, String error) {}

  /**
   * A parked event's state and its place in the queue of its key.
   *
   * @param deaths how many attempts in a row began and were not seen to end
   * @param dueAt null if it is dead or not the first
   * @param first the position of the first in the queue
   * @param waiting how many are behind it
   */
  record Standing(
      boolean dead,
      int attempts,
      int deaths,
      String error,
      @Nullable Instant dueAt,
      long first,
      long waiting) {}
}

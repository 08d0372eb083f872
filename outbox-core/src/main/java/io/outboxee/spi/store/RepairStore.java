package io.outboxee.spi.store;

import io.outboxee.EventSearch;
import io.outboxee.Failures;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/**
 * What an operator changes. A transaction takes at most {@link LogStore#PAGE} events, and fewer if
 * they are large. It raises the head's revision if it has changed any.
 */
public interface RepairStore {

  /** Pauses or resumes a consumer. */
  void setPaused(long consumer, boolean paused);

  /** Replaces a consumer's interest. */
  void setInterest(long consumer, Interest interest);

  /** Makes a failed event due with no attempts used, and tells whether there is one. */
  boolean retry(long consumer, long position);

  /** Makes the newest of these events due with no attempts used, and returns their positions. */
  List<Long> retry(long consumer, Failures which);

  /** Deletes a failed event, so that its key goes on, and tells whether there was one. */
  boolean discard(long consumer, long position);

  /** Deletes the newest of these events, so that their keys go on, and returns their positions. */
  List<Long> discard(long consumer, Failures which);

  /**
   * Moves a consumer's cursors back towards the point before a position, but not into what is
   * purged. The parked events and the receipts that they pass go in the same transaction.
   */
  Rewind rewind(long consumer, long from, long epoch);

  /** Deletes delayed events by id, key and topic, and returns how many. */
  int eraseDelayed(EventSearch search);

  /**
   * Turns these events of the log into tombstones, and then deletes their parked copies. It counts
   * as an erasure after each of the two.
   */
  void erase(Set<Long> positions);

  /** A consumer that has been removed and still has parked events, if there is one. */
  OptionalLong removedWithLeftovers();

  /**
   * Deletes the newest parked events of a removed consumer up to a position. It locks neither the
   * head nor a cursor, and leaves the revision as it is.
   *
   * @return the position to go on with, or 0 if no event was left
   */
  long deleteLeftovers(long consumer, long upTo);

  /** How a step of a rewind ended. */
  enum Rewind {
    /** The consumer is not paused, or a live node still holds one of its partitions. */
    REFUSED,
    /** It has too many parked events for one step. */
    PARTLY,
    DONE
  }
}

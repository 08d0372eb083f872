package io.outboxee.spi.store;

import java.util.Collection;
import java.util.List;
import java.util.Set;

/**
 * The rows that one pass of the sequencer reads and moves, while it holds the head's lock. A store
 * only finds and moves them here. {@code Sequencing} decides which go where.
 *
 * @param <X> what a request may throw
 */
public interface PassRows<X extends Exception> {

  /**
   * What the sequencer reads of a staged or delayed event.
   *
   * @param givenId the digest of a given id, or empty
   */
  record Row(long id, int bytes, String givenId, long dueAt, long keyHash) {}

  /** Reads the head and the clock. The first call takes the lock. */
  LogStore.Head readHead() throws X;

  /** The store's time when the head was last read. Delayed events up to it are due. */
  long now();

  /** A page of the first staged events, leaving out those of some keys. */
  List<Row> stagedExcept(Set<Long> keys) throws X;

  /** A page of the due events, the first due first. */
  List<Row> due() throws X;

  /** All due events of keys that have at most so many each, in the same order. */
  List<Row> dueOf(int count, Set<Long> keys) throws X;

  /** Which of these keys have more than so many due events. */
  Collection<Long> withMoreDueThan(int count, Set<Long> keys) throws X;

  /** Which of these given ids were remembered after a time. */
  Collection<String> seenAfter(long time, Set<String> givenIds) throws X;

  /** Remembers given ids as seen now. */
  void remember(Set<String> givenIds) throws X;

  /** Copies staged events to the delayed ones. */
  void delay(List<Long> ids) throws X;

  /** Deletes the staged events that were taken, and appends some of them after a position. */
  void appendStaged(long after, List<Long> taken, List<Long> appended) throws X;

  /** Moves delayed events to the log, after a position. */
  void appendDelayed(long after, List<Long> ids) throws X;

  /** Takes note that the pass leaves none of the staged events that it found up to this id. */
  default void movedUpTo(long id) {}
}

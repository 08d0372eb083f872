package io.outboxee.spi.store;

import io.outboxee.spi.Logged;
import io.outboxee.spi.Mark;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Moves committed events into the log, reads it and trims it. */
public interface LogStore {

  /** The most events that one call reads or deletes, or moves in one go. */
  int PAGE = 1000;

  /** Reads the head, and checks the point that the caller saw last. */
  Head head(Mark seen);

  /** Whether a committed event is staged. Takes no lock. */
  boolean hasStaged();

  /**
   * Gives a page of the delayed events that are due the next positions. Then it moves the first
   * staged events on, in the order in which they were staged: a repeat of a given id goes, one that
   * is not due waits apart, and the rest get the next positions.
   *
   * <p>A staged event never passes a due event of its own key, and does not wait for those of other
   * keys. If its key has few due events left, they are appended ahead of it. Otherwise it stays
   * staged.
   *
   * @param readBytes how much of the log after {@code seen} the caller is about to read
   */
  Pass sequence(Mark seen, long token, Duration dedupWindow, int readBytes);

  /** The events in a range, from its start until they weigh this much: at least one, if any. */
  List<Logged> read(long after, long upTo, int maxBytes);

  /** The point at a position, if its event is in the log. */
  Optional<Mark> markAt(long position);

  /** Deletes some events that are this old and behind every cursor, and tells whether it did. */
  boolean purge(Duration retention);

  /** Forgets some given ids that are this old, and tells whether it did. */
  boolean forgetIds(Duration dedupWindow);

  /** A number that changes whenever events are erased, which nodes may hold in memory. */
  long erasures();

  /**
   * The ends of the log, and all else that a node must learn in the same instant.
   *
   * @param floor the point up to which events are purged
   * @param revision changes with the consumers, the nodes, and what operators do
   * @param continues whether the point that the caller saw last is in this log
   * @param nextDueIn the milliseconds until a delayed event is due, if there is one
   * @param hasExpiredNode whether a lease has run out
   */
  record Head(
      Mark end,
      Mark floor,
      long revision,
      boolean continues,
      OptionalLong nextDueIn,
      boolean hasExpiredNode) {

    /** This head after a pass. */
    public Head with(Mark newEnd, OptionalLong newNextDueIn) {
      return new Head(newEnd, floor, revision, continues, newNextDueIn, hasExpiredNode);
    }
  }

  /**
   * The result of sequencing.
   *
   * @param again whether another pass is needed at once
   * @param read events after the point seen, if the store could read them in the same request
   */
  record Pass(Head head, boolean again, List<Logged> read) {

    /** A pass that has read nothing. */
    public Pass(Head head, boolean again) {
      this(head, again, List.of());
    }
  }
}

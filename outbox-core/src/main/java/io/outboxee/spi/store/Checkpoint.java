package io.outboxee.spi.store;

import io.outboxee.EventReport.State;
import io.outboxee.spi.Logged;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One atomic step of a cursor: events are parked exactly when it passes them.
 *
 * @param from the cursor as it was last saved
 * @param position where it stands now
 * @param changes by ascending position. An event that the cursor passes now is first copied from
 *     the log. One that it has not reached must be finished, and only gets a receipt.
 * @param delivered how many events were finished since the last save
 * @param active whether a call has ended since the last save
 * @param release whether the owner lets go of the partition
 * @param receipts whether the consumer takes receipts, which go as the cursor passes them
 */
public record Checkpoint(
    Cursor from,
    long position,
    List<Change> changes,
    int delivered,
    boolean active,
    boolean release,
    boolean receipts) {

  /** The positions that this parks. */
  public List<Long> newlyParked() {
    return changes.stream()
        .map(Change::position)
        .filter(parked -> parked > from.position() && parked <= position)
        .toList();
  }

  /** The positions beyond the cursor that were delivered ahead of their turn, and get a receipt. */
  public List<Long> finishedAhead() {
    return changes.stream().map(Change::position).filter(ahead -> ahead > position).toList();
  }

  /** What a store does with a checkpoint. */
  public enum Verdict {
    SAVE,
    /** It was saved before, and the reply was lost. */
    REPEAT,
    REFUSE
  }

  /**
   * Judges this by what is stored. A checkpoint that would park an event that was deleted from the
   * log by hand is refused, so that it does not fail the others.
   *
   * @param stored the cursor's row, or null if its consumer is gone
   * @param logged the positions in the log, or at least those of them that this parks
   */
  public Verdict against(@Nullable Cursor stored, Set<Long> logged) {
    if (from.equals(stored) && logged.containsAll(newlyParked())) {
      return Verdict.SAVE;
    }
    return to().equals(stored) ? Verdict.REPEAT : Verdict.REFUSE;
  }

  /** The cursor once this is saved. */
  public Cursor to() {
    boolean moved = position > from.position() || !changes.isEmpty();
    return new Cursor(
        from.consumer(),
        from.partition(),
        from.epoch(),
        from.version() + 1,
        position,
        moved ? 0 : from.crashes());
  }

  /**
   * A new state of a parked event.
   *
   * @param state {@code HELD} makes it due as soon as it is the first of its key, and {@code
   *     FINISHED} deletes its row
   * @param deaths how many attempts in a row began and were never seen to end
   * @param delay for {@code RETRYING}, the milliseconds until it is due; for {@code RUNNING}, the
   *     same if its call is never seen to end
   * @param error for {@code RETRYING} and {@code DEAD}
   */
  public record Change(
      long position,
      long keyHash,
      State state,
      int attempts,
      int deaths,
      long delay,
      String error) {

    /**
     * Whether it replaces what a parked row says. It does not if the row has fewer attempts than
     * its owner knew of: an operator has then retried the event meanwhile, and it starts afresh.
     */
    public boolean replaces(int storedAttempts, boolean storedError) {
      return !storedError || storedAttempts >= attempts - 1;
    }

    /** An event that has not been tried. */
    public static Change waiting(Logged event) {
      return new Change(event.position(), event.event().keyHash(), State.HELD, 0, 0, 0, "");
    }

    /** A parked event that needs no more delivery. */
    public static Change finished(Logged event) {
      return new Change(event.position(), event.event().keyHash(), State.FINISHED, 0, 0, 0, "");
    }
  }
}

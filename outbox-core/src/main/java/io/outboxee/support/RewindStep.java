package io.outboxee.support;

import io.outboxee.spi.Mark;
import io.outboxee.spi.store.RepairStore.Rewind;
import java.util.List;

/**
 * One transaction of a rewind. Nothing may be parked after a cursor, so a rewind deletes the parked
 * events that it passes. It takes a page of them at a time, from the newest down, and moves the
 * cursors to just before that page. So it loses nothing if it is cut short after any step.
 *
 * @param dropped the positions of the parked events to delete
 * @param start the first position that the consumer will get again
 */
public record RewindStep(List<Long> dropped, long start, Rewind outcome) {

  /** A parked event, and the bytes of its payload and headers. */
  public record Parked(long position, int bytes) {}

  /** Where a rewind from a position really starts: never among the events that are purged. */
  public static long startOf(long from, Mark floor) {
    return Math.max(from, floor.position() + 1);
  }

  /**
   * The next step towards a start.
   *
   * @param parked up to a page of the parked events from that start on, newest first
   */
  public static RewindStep towards(long start, List<Parked> parked) {
    List<Long> page = Pages.first(parked, Parked::bytes).stream().map(Parked::position).toList();
    return Pages.isCutShort(parked, page)
        ? new RewindStep(page, page.get(page.size() - 1), Rewind.PARTLY)
        : new RewindStep(page, start, Rewind.DONE);
  }
}

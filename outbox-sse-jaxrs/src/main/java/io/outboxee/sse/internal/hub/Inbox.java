package io.outboxee.sse.internal.hub;

import io.outboxee.spi.Mark;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What waits for one subscriber: the hub puts in, its writer takes out, and neither waits long.
 *
 * <p>It has had every stored event for the subscriber after the point {@code from}. When it is
 * full, it forgets them and moves that point, and the writer reads the log up to there.
 */
final class Inbox {

  private final int capacity;
  private final Buffer<Item.Stored> stored = new Buffer<>();
  private final Buffer<Item.Passing> notices = new Buffer<>();

  private @Nullable Mark origin;
  private @Nullable Mark from;
  private @Nullable Mark through;
  private volatile int epoch;
  private boolean spilled;
  private boolean heartbeatDue;
  private long dropped;

  Inbox(int capacity) {
    this.capacity = capacity;
  }

  /** Events now come from this point, which need not be in the same log as the last one. */
  synchronized void restart(Mark mark) {
    if (origin == null) {
      origin = mark;
    }
    epoch++;
    spill(mark);
    spilled = false;
  }

  /** Rises with each restart. */
  int epoch() {
    return epoch;
  }

  /** Returns whether the writer needs waking. */
  synchronized boolean offer(Item.Stored event) {
    boolean wasIdle = !spilled && stored.isEmpty();
    if (spilled || stored.weight() + event.weight() > capacity) {
      spill(event.mark);
    } else {
      stored.add(event);
    }
    return wasIdle;
  }

  /** Returns how many older notices it dropped to make room. */
  synchronized int offer(Item.Passing notice) {
    notices.add(notice);
    int count = 0;
    for (; notices.weight() > capacity; count++) {
      notices.remove();
    }
    dropped += count;
    return count;
  }

  /** Everything up to the head has been offered. A writer that missed the last beat is stalled. */
  synchronized void heartbeat(@Nullable Mark head) {
    if (head != null && (heartbeatDue || spilled)) {
      spill(head);
    }
    through = head;
    heartbeatDue = true;
  }

  synchronized boolean takeHeartbeat() {
    boolean due = heartbeatDue;
    heartbeatDue = false;
    return due;
  }

  synchronized Notices takeNotices() {
    var taken = new Notices(dropped, notices.takeTurn(), !notices.isEmpty());
    dropped = 0;
    return taken;
  }

  /** Where the hub stood when the subscriber came, or first stood after that. */
  synchronized @Nullable Mark origin() {
    return origin;
  }

  /**
   * What there is for a writer at a position.
   *
   * @param trusted the epoch in which the position was last known to be in the log
   */
  synchronized Next next(Mark position, int trusted) {
    spilled = false;
    if (from == null) {
      return new Live(trusted, List.of(), null, false);
    }
    if (!position.equals(from) && (trusted != epoch || position.position() <= from.position())) {
      return new Behind(epoch, from);
    }
    List<Item.Stored> events = stored.takeTurn();
    return new Live(epoch, events, stored.isEmpty() ? through : null, !stored.isEmpty());
  }

  private void spill(Mark mark) {
    stored.clear();
    from = mark;
    through = null;
    spilled = true;
  }

  record Notices(long dropped, List<Item.Passing> events, boolean more) {}

  sealed interface Next {}

  /** The next events, after which there are none up to {@code through}. */
  record Live(int epoch, List<Item.Stored> events, @Nullable Mark through, boolean more)
      implements Next {}

  /** The writer must ask the log: about its position, and for any events up to {@code from}. */
  record Behind(int epoch, Mark from) implements Next {}
}

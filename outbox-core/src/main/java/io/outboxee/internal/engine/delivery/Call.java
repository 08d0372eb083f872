package io.outboxee.internal.engine.delivery;

import io.outboxee.EventReport.State;
import io.outboxee.internal.consumer.Route;
import io.outboxee.spi.store.Checkpoint.Change;
import io.outboxee.spi.store.Receipts;
import io.outboxee.spi.store.Receipts.Receipt;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call of a consumer, with one event or a batch. */
final class Call {

  /** How far its worker has come. Only a transactional call has the two in the middle. */
  enum Phase {
    /** The application's propagators run. */
    ENTERING,
    /** It waits for a connection from the pool. */
    CONNECTING,
    /** It takes its receipts. */
    BEGINNING,
    CONSUMING;

    /** Whether a failure now is the application's, and so costs an attempt. */
    boolean isApplications() {
      return this == ENTERING || this == CONSUMING;
    }
  }

  final Window window;
  final Route route;
  final Pick pick;
  final List<Lane> lanes = new ArrayList<>(1);
  final List<Item> items = new ArrayList<>(1);
  final List<Receipt> receipts = new ArrayList<>(1);

  /** Whether it tries an event from beyond the window. If that fails, no attempt is spent. */
  final boolean ahead;

  long startedAt;

  /** The thread that runs it, once it has started. */
  @Nullable Thread thread;

  /** Whether its window was parked while it ran, so that its events may not stay in memory. */
  boolean spilled;

  // Its worker reads or writes the next three without the lock.

  /** Whether its outcome is decided. That happens before the call ends if it takes too long. */
  volatile boolean settled;

  volatile Phase phase = Phase.ENTERING;

  /** Its transaction, from when that begins until it is aborted. */
  volatile @Nullable Receipts transaction;

  Call(Policy.Choice choice, long now) {
    this.window = choice.window();
    this.route = choice.lane().first().route;
    this.pick = choice.pick();
    this.ahead = choice.lane().isAhead();
    this.startedAt = now;
  }

  /** Whether its attempt must be saved before it starts, since its event may end the JVM. */
  boolean isSuspect() {
    return pick == Pick.SUSPECT;
  }

  /** Takes the first event of a lane that is not in the call yet. */
  void add(Lane lane, Item item) {
    if (lane.inCall++ == 0) {
      lane.call = this;
      lane.partition.callStarted();
      lanes.add(lane);
    }
    items.add(item);
    receipts.add(new Receipt(lane.partition.cursor(), item.logged.mark()));
  }

  /** Whether it has started, and has no outcome yet. */
  boolean isUndecided() {
    return thread != null && !settled;
  }

  /** The milliseconds since its time ran out; negative before that. */
  long overdueAt(long now) {
    return now - startedAt - window.spec.settings().timeout().toMillis();
  }

  /** What an event's parked row must say while it runs, in case this call is never seen to end. */
  Change running(Item item) {
    return item.change(
        item.deaths == 0 ? State.RUNNING : State.RETRYING,
        item.attempts + (items.size() == 1 ? 1 : 0),
        isSuspect() ? Item.SUSPECT_DEATHS : item.deaths + 1,
        window.delayAfter(item.attempts + 1),
        item.deaths == 0 ? "" : "Its node died during an earlier attempt.");
  }
}

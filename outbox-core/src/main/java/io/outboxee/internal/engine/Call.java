package io.outboxee.internal.engine;

import static java.util.Objects.requireNonNull;

import io.outboxee.internal.consumer.Route;
import io.outboxee.internal.engine.Outcome.Verdict;
import io.outboxee.spi.store.Checkpoint.Change;
import io.outboxee.spi.store.Checkpoint.State;
import io.outboxee.spi.store.Receipts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One call of a consumer, with one event or a batch. */
final class Call {

  final Window window;
  final Route route;
  final List<Lane> lanes = new ArrayList<>(1);
  final List<Item> items = new ArrayList<>(1);

  /** Whether it runs a suspect, whose attempt must be saved before it starts. */
  final boolean alone;

  long startedAt;

  /** The thread that runs it, once it has started. */
  @Nullable Thread thread;

  /** Whether its outcome is decided. It is before the call ends, if that takes too long. */
  volatile boolean settled;

  /** False while the library begins its transaction: a failure is then not the consumer's. */
  volatile boolean consumersTurn = true;

  /** Whether its window was spilled while it ran, so that its events may not stay in memory. */
  boolean spilled;

  /** Its transaction, from when that begins until it is aborted. */
  volatile @Nullable Receipts transaction;

  private final List<Receipts.Receipt> receipts = new ArrayList<>(1);

  Call(Window window, Route route, boolean alone, long now) {
    this.window = window;
    this.route = route;
    this.alone = alone;
    this.startedAt = now;
  }

  /** Takes the first event of a lane that is not in the call yet. */
  void add(Lane lane, Item item) {
    if (lane.inCall++ == 0) {
      lane.call = this;
      lane.partition.running++;
      lanes.add(lane);
    }
    items.add(item);
    receipts.add(new Receipts.Receipt(lane.partition.cursor, item.logged.mark()));
  }

  List<Receipts.Receipt> receipts() {
    return receipts;
  }

  /** Whether it has started, and has no outcome yet. */
  boolean isUndecided() {
    return thread != null && !settled;
  }

  /** The milliseconds since its time ran out; negative before that. */
  long overdueAt(long now) {
    return now - startedAt - window.spec.settings().timeout().toMillis();
  }

  Outcome timeOut(long now) {
    Duration timeout = window.spec.settings().timeout();
    if (!consumersTurn) {
      String cause =
          "The transaction did not begin within %s. Check the database and the size of the pool.";
      return breakOff(Verdict.POSTPONED, new TimeoutException(cause.formatted(timeout)), now);
    }
    String cause =
        "The call took longer than %s. Make it quicker, or raise outbox.consumer.%s.timeout.";
    return breakOff(
        Verdict.FAILED, new TimeoutException(cause.formatted(timeout, window.spec.name())), now);
  }

  /** Decides the outcome now. The call keeps its key while its consumer may be running. */
  Outcome breakOff(Verdict verdict, Exception cause, long now) {
    Thread running = requireNonNull(thread);
    cause.setStackTrace(running.getStackTrace());
    Outcome outcome = Outcome.of(verdict, cause);
    window.settle(this, outcome, now);
    running.interrupt();
    return outcome;
  }

  /** What an event's parked row must say if this call is never seen to end. */
  Change unended(Item item) {
    int attempts = item.attempts + (items.size() == 1 ? 1 : 0);
    return item.change(
        State.RETRY,
        attempts,
        alone ? Item.SUSPECT_DEATHS : item.deaths + 1,
        window.delayAfter(item.attempts + 1),
        "The call did not end: it is still running, or its node died while it ran.");
  }
}

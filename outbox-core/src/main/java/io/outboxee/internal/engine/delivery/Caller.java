package io.outboxee.internal.engine.delivery;

import io.outboxee.internal.consumer.Attempt;
import io.outboxee.internal.engine.delivery.Call.Phase;
import io.outboxee.internal.engine.delivery.Outcome.Verdict;
import io.outboxee.spi.CleanThread;
import io.outboxee.spi.Logged;
import io.outboxee.spi.runtime.Monitor;
import io.outboxee.spi.store.Receipts;
import io.outboxee.spi.store.Store;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.LongPredicate;

/**
 * Makes one call of a consumer on a worker, in a transaction with receipts if it has one. All of
 * the application's code runs from here, and never under the {@link Dispatcher}'s lock.
 */
final class Caller {

  private final Store store;
  private final CleanThread thread;
  private final Monitor monitor;
  private final Call call;
  private final Consumer<Set<Item>> keepOnly;
  private Outcome outcome = Outcome.INDESCRIBABLE;
  private boolean entered;

  /** Takes what leaves a batch only some of its events. */
  Caller(
      Store store, CleanThread thread, Monitor monitor, Call call, Consumer<Set<Item>> keepOnly) {
    this.store = store;
    this.thread = thread;
    this.monitor = monitor;
    this.call = call;
    this.keepOnly = keepOnly;
  }

  Outcome run() {
    try {
      thread.enter(this::runInContext);
    } catch (RuntimeException e) {
      // A server that is stopping refuses its context, which is no fault of the consumer's.
      return entered ? Outcome.thrown(e) : Outcome.of(Verdict.POSTPONED, e);
    }
    return outcome;
  }

  /** The monitor works inside the container's context, since entering that replaces the span. */
  private void runInContext() {
    entered = true;
    if (call.items.size() > 1) {
      trimBatch();
    }
    if (monitor == Monitor.NONE) {
      consume();
      return;
    }
    List<Logged> events = new ArrayList<>(call.items.size());
    for (Item item : call.items) {
      events.add(item.logged);
    }
    Monitor.Ending ending = monitor.calling(call.window.spec.name(), events);
    try {
      consume();
    } finally {
      // A call that was broken off has failed, however it ends.
      ending.ended(call.settled ? Monitor.Result.FAILED : outcome.result(), outcome.cause());
    }
  }

  /** Gives back the events that may not share a call with the first, and those behind them. */
  private void trimBatch() {
    int size = call.window.spec.settings().batchSize();
    Item first = call.items.get(0);
    List<Item> kept = new ArrayList<>(call.items.size());
    Set<Long> refusedKeys = new HashSet<>();
    for (Item item : call.items) {
      long key = item.event().keyHash();
      if (item == first
          || (kept.size() < size && !refusedKeys.contains(key) && mayShare(first, item))) {
        kept.add(item);
      } else {
        refusedKeys.add(key);
      }
    }
    if (!refusedKeys.isEmpty()) {
      keepOnly.accept(new HashSet<>(kept));
    }
  }

  private boolean mayShare(Item first, Item other) {
    try {
      return call.route.mayShareCall(first.event(), other.event());
    } catch (RuntimeException | Error e) {
      return false; // The application's code could not say, and a batch of one is always right.
    }
  }

  private void consume() {
    try {
      outcome = thread.tidyAfter(this::consumeInItsContext);
    } catch (Throwable thrown) {
      boolean applications =
          call.phase.isApplications() || thrown instanceof CleanThread.TransactionLeftOpen;
      outcome = applications ? Outcome.thrown(thrown) : Outcome.of(Verdict.POSTPONED, thrown);
    }
  }

  private Outcome consumeInItsContext() throws Exception {
    refuseIfBrokenOff();
    try (AutoCloseable context = call.route.enter(call.items.get(0).event())) {
      if (call.route.transactional()) {
        call.phase = Phase.CONNECTING;
        store.transact(this::consumeOnce);
      } else {
        call.phase = Phase.CONSUMING;
        callWith(position -> true);
      }
      return Outcome.DONE;
    }
  }

  private void consumeOnce(Receipts receipts) throws Exception {
    call.transaction = receipts;
    receipts.connect();
    call.phase = Phase.BEGINNING;
    Set<Long> fresh = receipts.take(call.receipts);
    if (fresh.isEmpty()) {
      return;
    }
    call.phase = Phase.CONSUMING;
    refuseIfBrokenOff();
    callWith(fresh::contains);
    refuseIfBrokenOff();
    receipts.confirm();
  }

  private void refuseIfBrokenOff() throws TimeoutException {
    if (call.settled) {
      throw new TimeoutException("The call was broken off");
    }
  }

  private void callWith(LongPredicate wanted) throws Exception {
    List<Attempt> attempts = new ArrayList<>(call.items.size());
    for (Item item : call.items) {
      if (wanted.test(item.position())) {
        attempts.add(new Attempt(item.logged, item.attempts + 1));
      }
    }
    call.route.call(attempts);
  }
}

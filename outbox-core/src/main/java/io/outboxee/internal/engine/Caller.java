package io.outboxee.internal.engine;

import io.outboxee.internal.consumer.Attempt;
import io.outboxee.internal.engine.Outcome.Verdict;
import io.outboxee.spi.CleanThread;
import io.outboxee.spi.Logged;
import io.outboxee.spi.runtime.Monitor;
import io.outboxee.spi.store.Receipts;
import io.outboxee.spi.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.function.LongPredicate;

/** Makes one call of a consumer, in a transaction with receipts if it has one. Holds no lock. */
final class Caller {

  private final Store store;
  private final Call call;
  private final CleanThread thread;
  private Outcome outcome = Outcome.INDESCRIBABLE;
  private boolean entered;

  private Caller(Store store, Call call, CleanThread thread) {
    this.store = store;
    this.call = call;
    this.thread = thread;
  }

  /** The monitor works inside the container's context, since entering that replaces the span. */
  static Outcome run(Store store, Call call, CleanThread thread, Monitor monitor) {
    var caller = new Caller(store, call, thread);
    try {
      thread.enter(monitor == Monitor.NONE ? caller::run : () -> caller.runReporting(monitor));
    } catch (RuntimeException e) {
      // A server that is stopping refuses its context, which is no fault of the consumer's.
      return caller.entered ? Outcome.thrown(e) : Outcome.of(Verdict.POSTPONED, e);
    }
    return caller.outcome;
  }

  private void runReporting(Monitor monitor) {
    List<Logged> events = new ArrayList<>(call.items.size());
    for (Item item : call.items) {
      events.add(item.logged);
    }
    Monitor.Ending ending = monitor.calling(call.window.spec.name(), events);
    try {
      run();
    } finally {
      // A call that was broken off has failed, however it ends.
      ending.ended(call.settled ? Monitor.Result.FAILED : outcome.result(), outcome.cause());
    }
  }

  private void run() {
    entered = true;
    try {
      outcome = thread.tidyAfter(this::callInItsContext);
    } catch (Throwable thrown) {
      boolean applicationsFault =
          call.consumersTurn || thrown instanceof CleanThread.TransactionLeftOpen;
      outcome = applicationsFault ? Outcome.thrown(thrown) : Outcome.of(Verdict.POSTPONED, thrown);
    }
  }

  private Outcome callInItsContext() throws Exception {
    try (AutoCloseable context = call.route.enter(call.items.get(0).event())) {
      if (call.route.transactional()) {
        call.consumersTurn = false;
        store.transact(this::callOnce);
      } else {
        callWith(position -> true);
      }
      return Outcome.DONE;
    }
  }

  private void callOnce(Receipts receipts) throws Exception {
    call.transaction = receipts;
    Set<Long> fresh = receipts.take(call.receipts());
    if (fresh.isEmpty()) {
      return;
    }
    call.consumersTurn = true;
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

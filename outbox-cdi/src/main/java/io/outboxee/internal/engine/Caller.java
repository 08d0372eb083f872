package io.outboxee.internal.engine;

import io.outboxee.internal.engine.Outcome.Verdict;
import io.outboxee.spi.Logged;
import io.outboxee.spi.Receipts;
import io.outboxee.spi.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.function.LongPredicate;

/** Makes one call of a consumer, in a transaction with receipts if it has one. Holds no lock. */
final class Caller {

  private final Store store;
  private final Call call;

  private Caller(Store store, Call call) {
    this.store = store;
    this.call = call;
  }

  static Outcome run(Store store, Call call, Monitor monitor) {
    var caller = new Caller(store, call);
    return monitor == Monitor.NONE ? caller.run() : caller.runReporting(monitor);
  }

  private Outcome runReporting(Monitor monitor) {
    List<Logged> events = new ArrayList<>(call.items.size());
    for (Item item : call.items) {
      events.add(item.logged);
    }
    Monitor.Ending ending = monitor.calling(call.window.spec.name(), events);
    Outcome outcome = Outcome.INDESCRIBABLE;
    try {
      outcome = run();
      return outcome;
    } finally {
      // A call that was broken off has failed, however it ends.
      ending.ended(call.settled ? Monitor.Result.FAILED : outcome.result(), outcome.cause());
    }
  }

  private Outcome run() {
    try (AutoCloseable context = call.route.enter(call.items.get(0).event())) {
      if (call.route.transactional()) {
        call.consumersTurn = false;
        store.transact(this::callOnce);
      } else {
        callWith(position -> true);
      }
      return Outcome.DONE;
    } catch (Throwable thrown) {
      return call.consumersTurn ? Outcome.thrown(thrown) : Outcome.of(Verdict.POSTPONED, thrown);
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

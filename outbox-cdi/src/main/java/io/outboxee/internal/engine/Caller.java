package io.outboxee.internal.engine;

import io.outboxee.internal.engine.Outcome.Verdict;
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

  /** Whether the library's own part is over, so that a failure is the consumer's. */
  private boolean consumersTurn = true;

  private Caller(Store store, Call call) {
    this.store = store;
    this.call = call;
  }

  static Outcome run(Store store, Call call) {
    return new Caller(store, call).run();
  }

  private Outcome run() {
    try (AutoCloseable context = call.route.enter(call.items.get(0).event())) {
      if (call.route.transactional()) {
        consumersTurn = false;
        store.transact(this::callOnce);
      } else {
        callWith(position -> true);
      }
      return Outcome.DONE;
    } catch (Throwable thrown) {
      return consumersTurn ? Outcome.thrown(thrown) : Outcome.of(Verdict.POSTPONED, thrown);
    }
  }

  private void callOnce(Receipts receipts) throws Exception {
    call.transaction = receipts;
    Set<Long> fresh = receipts.take(call.receipts());
    if (fresh.isEmpty()) {
      return;
    }
    consumersTurn = true;
    callWith(fresh::contains);
    if (call.settled) {
      throw new TimeoutException("The call was broken off");
    }
    receipts.confirm();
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

package io.outboxee.internal.engine.delivery;

import static java.util.Objects.requireNonNull;

import io.outboxee.internal.consumer.ConsumerSpec;
import io.outboxee.internal.engine.delivery.Call.Phase;
import io.outboxee.internal.engine.delivery.Outcome.Verdict;
import io.outboxee.spi.store.Receipts;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The calls of one node, from the choice of each to its end. */
final class Calls {

  /** How long a call may ignore its interrupt before its transaction is aborted. */
  private static final long ABORT_AFTER = 2000;

  /** A call that has waited this long for a connection shows that the pool is short. */
  private static final long LONG_WAIT_FOR_POOL = 250;

  /** How many times the size of a batch is set aside if its last events could not share a call. */
  private static final int REACH_OF_MIXED_BATCH = 4;

  private final Policy policy;
  private final Suspects suspects;
  private final Transactions transactions;
  private final Set<Call> calls = new LinkedHashSet<>();

  /** A call that was given an outcome while it still runs. */
  record Late(Call call, Outcome outcome) {}

  Calls(Policy policy, Suspects suspects, Transactions transactions) {
    this.policy = policy;
    this.suspects = suspects;
    this.transactions = transactions;
  }

  boolean isEmpty() {
    return calls.isEmpty();
  }

  boolean canStartOne(long now) {
    return suspects.hasCleared() || policy.next(now) != null;
  }

  /**
   * Starts the next call on this thread, if there is one. A suspect first waits for a checkpoint.
   */
  @Nullable Call start(long now) {
    Call call = suspects.takeCleared();
    if (call != null && !call.lanes.get(0).partition.mayCallAt(now)) {
      end(call, Outcome.of(Verdict.POSTPONED, new IllegalStateException("The lease ran out")), now);
      call = null;
    }
    for (Policy.Choice choice; call == null && (choice = policy.next(now)) != null; ) {
      call = begin(choice, now);
      if (call.isSuspect()) {
        suspects.announce(call, now);
        call = null;
      }
    }
    if (call != null) {
      call.startedAt = now;
      call.thread = Thread.currentThread();
    }
    return call;
  }

  private Call begin(Policy.Choice choice, long now) {
    var call = new Call(choice, now);
    Window window = call.window;
    Item first = choice.lane().first();
    if (choice.mostEvents() > 1 && call.route.takesBatches() && mayJoin(call, first)) {
      int size = choice.mostEvents() * (window.mixedBatch ? REACH_OF_MIXED_BATCH : 1);
      fill(call, choice.lane(), size);
      window.mixedBatch = false;
    } else {
      call.add(choice.lane(), first);
    }
    call.lanes.forEach(window.ready::remove);
    window.health.started(call.pick, now);
    count(call, 1);
    calls.add(call);
    policy.served(window);
    return call;
  }

  /** Puts ready events into a batch. Its worker gives back those that may not share the call. */
  private static void fill(Call call, Lane chosen, int size) {
    addFrom(call, chosen, size);
    Iterator<Lane> lanes = call.window.ready.inOrder(call.pick);
    for (int reach = 2 * size; reach > 0 && call.items.size() < size && lanes.hasNext(); reach--) {
      Lane lane = lanes.next();
      if (lane != chosen) {
        addFrom(call, lane, size);
      }
    }
  }

  private static void addFrom(Call call, Lane lane, int size) {
    for (Item item : lane.items) {
      if (call.items.size() == size || !mayJoin(call, item)) {
        return;
      }
      call.add(lane, item);
    }
  }

  @SuppressWarnings("ReferenceEquality") // A route stands for its methods.
  private static boolean mayJoin(Call call, Item item) {
    return !item.single && item.attempts == 0 && item.route == call.route;
  }

  /** Leaves a batch only these of its events, which are the first ones of their lanes. */
  void keepOnly(Call call, Set<Item> kept) {
    if (call.settled) {
      return;
    }
    call.window.mixedBatch =
        !call.items.stream()
            .limit(call.window.spec.settings().batchSize())
            .allMatch(kept::contains);
    for (Iterator<Lane> lanes = call.lanes.iterator(); lanes.hasNext(); ) {
      Lane lane = lanes.next();
      lane.inCall = (int) lane.items.stream().limit(lane.inCall).filter(kept::contains).count();
      if (call.spilled) {
        lane.keepOnly(lane.inCall);
      }
      if (lane.inCall == 0 && lane != call.lanes.get(0)) {
        lanes.remove();
        free(call, lane);
      }
    }
    for (int i = call.items.size() - 1; i >= 0; i--) {
      if (!kept.contains(call.items.get(i))) {
        call.items.remove(i);
        call.receipts.remove(i);
      }
    }
    policy.consider(call.window);
  }

  /** Ends a call, and tells whether the pump has work now. */
  boolean end(Call call, Outcome outcome, long now) {
    Settlement.settle(call, outcome, now);
    return release(call, now);
  }

  private boolean release(Call call, long now) {
    if (!calls.remove(call)) {
      return false;
    }
    count(call, -1);
    call.window.health.ended(call.pick, now - call.startedAt);
    boolean urgent = false;
    for (Lane lane : call.lanes) {
      free(call, lane);
      urgent |= lane.partition.urgent;
    }
    suspects.ended(call);
    policy.consider(call.window);
    return call.window.takeFreedRoom() || urgent || call.ahead;
  }

  private static void free(Call call, Lane lane) {
    lane.call = null;
    lane.partition.callEnded();
    call.window.makeReady(lane);
    lane.partition.removeIfIdle(lane);
  }

  private void count(Call call, int delta) {
    call.window.running += delta;
    if (call.route.transactional()) {
      call.window.transactions += delta;
      transactions.count(delta);
    }
  }

  /** Whether a call of this partition has been running since before a time. */
  boolean hasOneFrom(Partition partition, long time) {
    return calls.stream()
        .filter(call -> call.startedAt < time)
        .anyMatch(call -> call.lanes.stream().anyMatch(lane -> lane.partition == partition));
  }

  /**
   * Tells the transactions whether a call is waiting for the pool while others hold connections.
   */
  void watchThePool(long now) {
    int held = 0;
    boolean waiting = false;
    for (Call call : calls) {
      if (call.phase == Phase.CONNECTING) {
        waiting |= now - call.startedAt >= LONG_WAIT_FOR_POOL;
      } else if (call.transaction != null) {
        held++;
      }
    }
    if (waiting && held > 0) {
      transactions.poolIsShort(held, now);
    } else if (!waiting) {
      transactions.poolSuffices(now);
    }
  }

  /**
   * Fails the calls that have run too long, and returns them.
   *
   * @param toAbort gets the transactions of those that have ignored their interrupt
   */
  List<Late> timeOut(long now, List<Receipts> toAbort) {
    List<Late> late = new ArrayList<>();
    for (Call call : calls.stream().filter(call -> call.overdueAt(now) >= 0).toList()) {
      if (call.isUndecided()) {
        late.add(new Late(call, timeOut(call, now)));
      } else if (call.settled && call.overdueAt(now) >= ABORT_AFTER) {
        giveUp(call, toAbort, now);
      }
    }
    return late;
  }

  private Outcome timeOut(Call call, long now) {
    ConsumerSpec spec = call.window.spec;
    boolean applications = call.phase.isApplications();
    String cause =
        applications
            ? "The call took longer than %s. Make it quicker, or raise outbox.consumer.%s.timeout."
                .formatted(spec.settings().timeout(), spec.name())
            : "The transaction did not begin within %s. Check the database and the size of the pool."
                .formatted(spec.settings().timeout());
    return breakOff(
        call, applications ? Verdict.FAILED : Verdict.POSTPONED, new TimeoutException(cause), now);
  }

  /** A call that hangs in the pool has no connection to cut, but it will not reach its consumer. */
  private void giveUp(Call call, List<Receipts> toAbort, long now) {
    Receipts transaction = call.transaction;
    if (transaction != null) {
      toAbort.add(transaction);
      call.transaction = null;
    }
    if (!call.phase.isApplications()) {
      release(call, now);
    }
  }

  /** Breaks off every running call, at no cost in attempts. */
  void breakOffAll(long now) {
    for (Call call : calls) {
      if (call.isUndecided()) {
        breakOff(call, Verdict.POSTPONED, new InterruptedException("The application stopped"), now);
      }
    }
  }

  /** Decides the outcome now. The call keeps its key for as long as its consumer may be running. */
  private Outcome breakOff(Call call, Verdict verdict, Exception cause, long now) {
    Thread running = requireNonNull(call.thread);
    cause.setStackTrace(running.getStackTrace());
    Outcome outcome = Outcome.of(verdict, cause);
    Settlement.settle(call, outcome, now);
    running.interrupt();
    return outcome;
  }
}

package io.outboxee.internal.engine;

import io.outboxee.internal.engine.Outcome.Verdict;
import io.outboxee.spi.runtime.Monitor;
import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.spi.store.Receipts;
import io.outboxee.spi.store.Store;
import io.outboxee.support.EngineSettings;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides which call starts next on this node, and runs the workers. Consumers take turns, each
 * within its concurrency and its share of the transactions.
 *
 * <p>Its monitor is the engine's one lock. It guards every {@link Window}, and is never held during
 * a call of the store or of a consumer.
 */
final class Dispatcher {

  private static final Logger LOG = System.getLogger(Dispatcher.class.getName());

  /** How long a worker keeps its thread, which it may share with the application. */
  private static final long SHIFT_MILLIS = 100;

  private static final long WORKER_PATIENCE = 5000;

  /** How long a call may ignore its interrupt before its transaction is aborted. */
  private static final long ABORT_AFTER = 2000;

  private final FailureLog failures = new FailureLog();
  private final Store store;
  private final Scheduler scheduler;
  private final Shares shares;
  private final Runnable wakePump;
  final Suspects suspects;
  final Monitor monitor;

  /** The windows that may have ready lanes, in the order of their turns. */
  private final Set<Window> turns = new LinkedHashSet<>();

  private final Set<Call> calls = new LinkedHashSet<>();

  /** Until when a worker that was asked for is expected. An executor may lose one. */
  private long workerExpectedUntil;

  Dispatcher(
      Store store,
      Scheduler scheduler,
      EngineSettings settings,
      Monitor monitor,
      Runnable wakePump) {
    this.monitor = monitor;
    this.store = store;
    this.scheduler = scheduler;
    this.shares = new Shares(settings.maxTransactions());
    this.wakePump = wakePump;
    this.suspects = new Suspects(settings.lease().toMillis());
  }

  /** Gives a window its turns, if it has ready lanes. The caller holds the lock. */
  void consider(Window window) {
    if (!window.ready.isEmpty()) {
      turns.add(window);
    }
  }

  /** Takes note of a new consumer's window. */
  synchronized void add(Window window) {
    shares.add(window);
  }

  /** Forgets a window whose consumer is gone. */
  synchronized void forget(Window window) {
    turns.remove(window);
    shares.forget(window);
    suspects.forget(window);
  }

  /** Starts a worker if a call could start and none is on its way. */
  void recruit() {
    synchronized (this) {
      if (!wantsWorker(scheduler.now())) {
        return;
      }
    }
    startWorker();
  }

  private boolean wantsWorker(long now) {
    if (now < workerExpectedUntil || (!suspects.hasCleared() && nextLane(now) == null)) {
      return false;
    }
    workerExpectedUntil = now + WORKER_PATIENCE;
    return true;
  }

  private void startWorker() {
    try {
      scheduler.execute(this::work);
    } catch (RuntimeException | OutOfMemoryError e) {
      LOG.log(Level.DEBUG, "No thread for a worker now; the pump asks again", e);
      synchronized (this) {
        workerExpectedUntil = 0;
      }
    }
  }

  private void work() {
    long shiftEnd = scheduler.now() + SHIFT_MILLIS;
    Call call = null;
    Outcome outcome = Outcome.DONE;
    do {
      boolean wake = false;
      boolean recruit;
      synchronized (this) {
        long now = scheduler.now();
        if (call == null) {
          workerExpectedUntil = 0;
        } else {
          wake = end(call, outcome, now);
          Thread.interrupted(); // An interrupt was meant for the call that has ended.
        }
        call = call == null || now < shiftEnd ? start(now) : null;
        wake |= suspects.awaitsSave();
        recruit = wantsWorker(now);
      }
      if (wake) {
        wakePump.run();
      }
      if (recruit) {
        startWorker();
      }
      if (call != null) {
        outcome = run(call);
      }
    } while (call != null);
  }

  /** Always has an outcome, even if memory runs out while a failure is described. */
  private Outcome run(Call call) {
    Outcome outcome = Outcome.INDESCRIBABLE;
    try {
      outcome = Caller.run(store, call, scheduler.cleanThread(), monitor);
      if (outcome.cause() != null && !call.settled) {
        failures.report(call, outcome, scheduler.now());
      }
      return outcome;
    } catch (RuntimeException | Error e) {
      return outcome;
    }
  }

  private @Nullable Call start(long now) {
    Call call = suspects.takeCleared();
    if (call != null && !mayStart(call.lanes.get(0), now)) {
      end(call, Outcome.of(Verdict.POSTPONED, new IllegalStateException("The lease ran out")), now);
      call = null;
    }
    for (Turn turn; call == null && (turn = nextLane(now)) != null; ) {
      call = begin(turn.window(), turn.lane(), now);
      if (call.alone) {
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

  private @Nullable Turn nextLane(long now) {
    for (Iterator<Window> windows = turns.iterator(); windows.hasNext(); ) {
      Window window = windows.next();
      if (window.ready.isEmpty()) {
        windows.remove();
      } else if (window.running < window.spec.settings().concurrency()
          && now >= window.breaker.allowsAt()) {
        Lane lane = window.ready.next(window.breaker.isTripped(), suspects.mayRunOne(now), now);
        if (lane != null
            && mayStart(lane, now)
            && (!lane.first().route.transactional() || shares.mayTransact(window))) {
          return new Turn(window, lane);
        }
      }
    }
    return null;
  }

  private static boolean mayStart(Lane lane, long now) {
    return !lane.partition.dropped && lane.partition.lease.holdsAt(now);
  }

  private Call begin(Window window, Lane lane, long now) {
    var call = new Call(window, lane.first().route, window.ready.isSuspect(lane), now);
    boolean single = call.alone || window.breaker.isTripped();
    window.ready.fill(call, lane, single ? 1 : window.spec.settings().batchSize());
    window.breaker.started(now);
    shares.count(call, 1);
    calls.add(call);
    if (turns.size() > 1) {
      turns.remove(window);
      turns.add(window);
    }
    return call;
  }

  private boolean end(Call call, Outcome outcome, long now) {
    call.window.settle(call, outcome, now);
    return release(call);
  }

  private boolean release(Call call) {
    if (!calls.remove(call)) {
      return false;
    }
    shares.count(call, -1);
    boolean wake = call.window.free(call);
    suspects.ended(call);
    consider(call.window);
    return wake;
  }

  /** Fails the calls that have run too long, and says when to look again. */
  void timeOut(long now, Alarm alarm) {
    Map<Call, Outcome> late = new LinkedHashMap<>();
    List<Receipts> stuck = new ArrayList<>();
    synchronized (this) {
      for (Call call : calls.stream().filter(call -> call.overdueAt(now) >= 0).toList()) {
        if (call.isUndecided()) {
          late.put(call, call.timeOut(now));
        } else if (call.settled && call.overdueAt(now) >= ABORT_AFTER) {
          giveUp(call, stuck);
        }
      }
      turns.stream()
          .mapToLong(window -> window.breaker.allowsAt())
          .filter(time -> time > now)
          .forEach(alarm::at);
    }
    stuck.forEach(Receipts::abort);
    late.forEach((call, outcome) -> failures.report(call, outcome, now));
  }

  /** A call that hangs in the pool has no connection to cut, but will not reach its consumer. */
  private void giveUp(Call call, List<Receipts> toAbort) {
    Receipts transaction = call.transaction;
    if (transaction != null) {
      toAbort.add(transaction);
      call.transaction = null;
    }
    if (!call.consumersTurn) {
      release(call);
    }
  }

  synchronized boolean isIdle() {
    return calls.isEmpty();
  }

  /** Breaks off every running call, at no cost in attempts. */
  synchronized void breakOffAll() {
    for (Call call : calls) {
      if (call.isUndecided()) {
        call.breakOff(
            Verdict.POSTPONED,
            new InterruptedException("The application stopped"),
            scheduler.now());
      }
    }
  }

  /** Whether a call of this partition has been running since before a time. Needs the lock. */
  boolean hasCallFrom(Partition partition, long time) {
    return calls.stream()
        .filter(call -> call.startedAt < time)
        .anyMatch(call -> call.lanes.stream().anyMatch(lane -> lane.partition == partition));
  }

  private record Turn(Window window, Lane lane) {}
}

package io.outboxee.internal.engine.delivery;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.outboxee.internal.consumer.ConsumerSpec;
import io.outboxee.internal.engine.loop.Alarm;
import io.outboxee.spi.runtime.Monitor;
import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.spi.store.Checkpoint;
import io.outboxee.spi.store.Cursor;
import io.outboxee.spi.store.Receipts;
import io.outboxee.spi.store.Store;
import io.outboxee.support.EngineSettings;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The way into delivery: it takes partitions and events from the pump, runs the workers, and gives
 * checkpoints back. Safe on any thread.
 *
 * <p>One private lock guards all windows and calls. It is never held while the store, the
 * application's code or a log handler runs. A worker takes it once between two calls, to end the
 * one and start the next.
 */
public final class Dispatcher {

  private static final Logger LOG = System.getLogger(Dispatcher.class.getName());

  /** How long a worker keeps its thread, which it may share with the application. */
  private static final long SHIFT_MILLIS = 100;

  /** How long a worker that was asked for is waited for. An executor may lose one. */
  private static final long WORKER_PATIENCE = 5000;

  private final Object lock = new Object();
  private final FailureLog failures = new FailureLog();
  private final Store store;
  private final Scheduler scheduler;
  private final Monitor monitor;
  private final Runnable wakePump;
  private final long lease;

  @GuardedBy("lock")
  private final Transactions transactions;

  @GuardedBy("lock")
  private final Suspects suspects;

  @GuardedBy("lock")
  private final Policy policy;

  @GuardedBy("lock")
  private final Calls calls;

  @GuardedBy("lock")
  private final Saves saves;

  @GuardedBy("lock")
  private long workerExpectedUntil;

  /** Takes what wakes the pump when there is something to feed or to save. */
  public Dispatcher(
      Store store,
      Scheduler scheduler,
      EngineSettings settings,
      Monitor monitor,
      Runnable wakePump) {
    this.store = store;
    this.scheduler = scheduler;
    this.monitor = monitor;
    this.wakePump = wakePump;
    lease = settings.lease().toMillis();
    transactions = new Transactions(settings.maxTransactions());
    suspects = new Suspects(lease);
    policy = new Policy(transactions, suspects);
    calls = new Calls(policy, suspects, transactions);
    saves = new Saves(settings, suspects);
  }

  // Consumers and their partitions, for the cluster.

  /** Makes the window of a consumer, which has no partitions yet. */
  public Window open(ConsumerSpec spec) {
    var window = new Window(spec, scheduler.random());
    synchronized (lock) {
      transactions.add(window);
    }
    return window;
  }

  /** Forgets a window that has no partitions left. */
  public void close(Window window) {
    synchronized (lock) {
      transactions.remove(window);
      suspects.forget(window);
      saves.forget(window);
    }
  }

  /**
   * Adds a partition that was just claimed.
   *
   * @param receipts the positions after its cursor that are finished
   * @param leaseHoldsAt whether a call may still start at a time
   */
  public void own(
      Window window, Cursor cursor, Set<Long> receipts, LongPredicate leaseHoldsAt, long logEnd) {
    var partition = new Partition(cursor, receipts, leaseHoldsAt);
    synchronized (lock) {
      window.own(partition);
      suspects.examine(window, partition, logEnd);
    }
  }

  /**
   * Hands over all partitions but these, and returns the numbers of all that it still has. Each
   * goes with the checkpoint that follows its last call.
   *
   * @param mayWait whether a partition with a call that has run for over a lease goes on meanwhile
   */
  public Set<Integer> releaseAllBut(Window window, Set<Integer> kept, boolean mayWait) {
    Set<Integer> owned = new TreeSet<>();
    synchronized (lock) {
      for (Partition partition : window.partitions()) {
        int number = partition.cursor().partition();
        owned.add(number);
        window.setLeaving(
            partition,
            !kept.contains(number)
                && !(mayWait && calls.hasOneFrom(partition, scheduler.now() - lease)));
      }
      policy.consider(window);
    }
    return owned;
  }

  /** Forgets a window's partitions without saving them. */
  public void drop(Window window, Set<Integer> numbers) {
    locked(
        () ->
            List.copyOf(window.partitions()).stream()
                .filter(partition -> numbers.contains(partition.cursor().partition()))
                .forEach(window::drop));
  }

  // Feeding, for progress.

  /** What a window wants, if it may hold this many bytes. */
  public Demand demand(Window window, long bytes, long logEnd, boolean parkedAreDue) {
    return locked(() -> window.demand(bytes, logEnd, parkedAreDue, scheduler.now()));
  }

  /** The hashes of the keys that have a lane: of all, or of those that have had a parked event. */
  public Set<Long> keys(Window window, boolean onlyParked) {
    return locked(
        () ->
            window
                .lanes()
                .filter(lane -> lane.hasRows || !onlyParked)
                .map(lane -> lane.keyHash)
                .collect(Collectors.toCollection(HashSet::new)));
  }

  /** An empty room as large as what a window can take of parked events. */
  public Room freeParkedRoom(Window window) {
    return locked(window::freeParkedRoom);
  }

  /**
   * Gives a window all its events of the log up to a position, and which of their keys are parked.
   */
  public void offerLogged(Window window, List<Item> items, Set<Long> parkedKeys, long upTo) {
    feed(window, () -> window.offerLogged(items, parkedKeys, upTo, scheduler.now()));
  }

  /** Gives a window parked events, those of one key in their order. */
  public void offerParked(Window window, List<Item.Offer> offers) {
    feed(window, () -> window.offerParked(offers));
  }

  /** The position that an event must exceed for {@link #offerAhead} to take it now. */
  public long takesAheadAfter(Window window) {
    return locked(window::takesAheadAfter);
  }

  /** Gives a window an event from beyond it, which no unfinished event of its key precedes. */
  public void offerAhead(Window window, Item item) {
    feed(window, () -> window.offerAhead(item));
  }

  private void feed(Window window, Runnable offer) {
    synchronized (lock) {
      offer.run();
      policy.consider(window);
    }
    recruit();
  }

  /** Parks the events from the log that wait in a window, to make room for later ones. */
  public void spillLogged(Window window) {
    locked(window::spillLogged);
  }

  /** Parks every event that waits in a window, so that it is read again. */
  public void spillAll(Window window) {
    locked(window::spillAll);
  }

  /** The positions of the events that have failed, and wait in a window for their next call. */
  public Set<Long> waitingRetries(Window window) {
    return locked(
        () ->
            window
                .waitingRetries()
                .map(lane -> lane.first().position())
                .collect(Collectors.toSet()));
  }

  /** Takes some of those out, since an operator has discarded them. */
  public void discard(Window window, Set<Long> positions) {
    feed(
        window,
        () ->
            window
                .waitingRetries()
                .filter(lane -> positions.contains(lane.first().position()))
                .toList()
                .forEach(window::discardFirst));
  }

  // Checkpoints, for progress.

  /** Takes the checkpoints that are due. Each must come back through {@link #saved}. */
  public List<Saves.Save> takeCheckpoints(Collection<Window> windows, Alarm alarm) {
    synchronized (lock) {
      return saves.take(windows, scheduler.now(), alarm);
    }
  }

  /** Has the next checkpoints cover every partition. */
  public void hurryCheckpoints() {
    synchronized (lock) {
      saves.hurry();
    }
  }

  /**
   * Applies what the store made of them, and returns the windows whose parked events may be due.
   */
  public Set<Window> saved(List<Saves.Save> taken, List<Checkpoint> refused) {
    synchronized (lock) {
      return saves.saved(taken, refused);
    }
  }

  // Calls, for the engine.

  /** Fails the calls that have run too long, and says when to look again. */
  public void supervise(long now, Alarm alarm) {
    List<Receipts> stuck = new ArrayList<>();
    List<Calls.Late> late;
    synchronized (lock) {
      late = calls.timeOut(now, stuck);
      calls.watchThePool(now);
      policy.wakeForProbes(now, alarm);
    }
    stuck.forEach(Receipts::abort);
    late.forEach(each -> failures.report(each.call(), each.outcome(), now));
  }

  /** Whether no call is running. */
  public boolean isIdle() {
    synchronized (lock) {
      return calls.isEmpty();
    }
  }

  /** Breaks off every running call, at no cost in attempts. */
  public void breakOffAll() {
    synchronized (lock) {
      calls.breakOffAll(scheduler.now());
    }
  }

  /** Starts a worker if a call could start and none is on its way. */
  public void recruit() {
    boolean wanted;
    synchronized (lock) {
      wanted = wantsWorker(scheduler.now());
    }
    if (wanted) {
      startWorker();
    }
  }

  @GuardedBy("lock")
  private boolean wantsWorker(long now) {
    if (now < workerExpectedUntil || !calls.canStartOne(now)) {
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
      synchronized (lock) {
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
      synchronized (lock) {
        long now = scheduler.now();
        if (call == null) {
          workerExpectedUntil = 0;
        } else {
          wake = calls.end(call, outcome, now);
          Thread.interrupted(); // An interrupt was meant for the call that has ended.
        }
        call = call == null || now < shiftEnd ? calls.start(now) : null;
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
      outcome =
          new Caller(store, scheduler.cleanThread(), monitor, call, kept -> keepOnly(call, kept))
              .run();
      if (outcome.cause() != null && !call.settled) {
        failures.report(call, outcome, scheduler.now());
      }
      return outcome;
    } catch (RuntimeException | Error e) {
      return outcome;
    }
  }

  private void keepOnly(Call call, Set<Item> kept) {
    synchronized (lock) {
      calls.keepOnly(call, kept);
    }
    recruit();
  }

  private void locked(Runnable work) {
    synchronized (lock) {
      work.run();
    }
  }

  private <T> T locked(Supplier<T> work) {
    synchronized (lock) {
      return work.get();
    }
  }
}

package io.outboxee.sse.internal.hub;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A timer, and a few writers. A write to a client that has stopped reading can hold its thread, so
 * while tasks wait, the timer adds a writer for each one that is held, and later takes it back.
 */
public final class ElasticThreads implements Threads {

  private static final System.Logger LOG = System.getLogger(ElasticThreads.class.getName());
  private static final Duration CHECK = Duration.ofMillis(2);
  private static final Duration RECHECK = Duration.ofSeconds(1);
  private static final long HELD_IF_RUNNING = MILLISECONDS.toNanos(200);
  private static final long STOP_MILLIS = 1000;

  private final int usual;
  private final int max;
  private final ThreadPoolExecutor writers;
  private final ScheduledThreadPoolExecutor timer;
  private final Map<Thread, Long> busySince = new ConcurrentHashMap<>();
  private final Set<Thread> retiring = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean checkDue = new AtomicBoolean();

  // Only the timer thread uses these.
  private int heldBefore;
  private boolean recheckDue;

  /** Starts no thread until there is work. */
  public ElasticThreads(ThreadFactory factory, int max) {
    this.max = max;
    usual = Math.min(max, Math.max(2, Math.min(8, Runtime.getRuntime().availableProcessors())));
    var discard = new ThreadPoolExecutor.DiscardPolicy();
    writers =
        new ThreadPoolExecutor(
            usual,
            usual,
            1,
            MILLISECONDS,
            new LinkedBlockingQueue<>(),
            named(factory, "outbox-stream-writer"),
            discard);
    timer = new ScheduledThreadPoolExecutor(1, named(factory, "outbox-stream-timer"), discard);
    timer.setRemoveOnCancelPolicy(true);
  }

  @Override
  public void write(Runnable task) {
    writers.execute(
        () -> {
          busySince.put(Thread.currentThread(), System.nanoTime());
          boolean retires;
          try {
            task.run();
          } finally {
            busySince.remove(Thread.currentThread());
            retires = retiring.remove(Thread.currentThread());
          }
          if (retires) {
            throw new Retirement();
          }
        });
    checkSoon();
  }

  /** Has a new thread take the place of the calling writer once its task is done. */
  public void retireCurrent() {
    retiring.add(Thread.currentThread());
  }

  @Override
  public Timer after(Duration delay, Runnable task) {
    Future<?> due = timer.schedule(() -> runLogged(task), delay.toNanos(), NANOSECONDS);
    return () -> due.cancel(false);
  }

  /** Lets the writers finish for as long as they make progress, then interrupts them. */
  public void stop() throws InterruptedException {
    long completed = -1;
    long progressAt = 0;
    while (!busySince.isEmpty() || !writers.getQueue().isEmpty()) {
      if (writers.getCompletedTaskCount() != completed) {
        completed = writers.getCompletedTaskCount();
        progressAt = System.nanoTime();
      } else if (System.nanoTime() - progressAt > MILLISECONDS.toNanos(STOP_MILLIS)) {
        break;
      }
      Thread.sleep(CHECK.toMillis());
    }
    timer.shutdownNow();
    writers.shutdownNow();
    timer.awaitTermination(STOP_MILLIS, MILLISECONDS);
    writers.awaitTermination(STOP_MILLIS, MILLISECONDS);
  }

  /** The timer would keep a failure to itself. */
  private static void runLogged(Runnable task) {
    try {
      task.run();
    } catch (RuntimeException | Error e) {
      LOG.log(Level.ERROR, "A task of the streams' timer failed.", e);
    }
  }

  private void checkSoon() {
    if (!checkDue.get() && checkDue.compareAndSet(false, true)) {
      after(
          CHECK,
          () -> {
            checkDue.set(false);
            check();
          });
    }
  }

  private void check() {
    int held = held();
    boolean waiting = !writers.getQueue().isEmpty();
    // Clients tend to stall together, so add as many again as have just been held.
    int spare = waiting ? Math.max(0, held - heldBefore) : 0;
    heldBefore = held;
    int wanted = Math.min(max, usual + held + spare);
    if (waiting) {
      checkSoon();
    }
    if (wanted > usual && !recheckDue) {
      recheckDue = true;
      after(
          RECHECK,
          () -> {
            recheckDue = false;
            check();
          });
    }
    resize(wanted);
  }

  /** A thread that waits is held at once. One that runs may only be short of a processor. */
  private int held() {
    long now = System.nanoTime();
    int held = 0;
    for (var busy : busySince.entrySet()) {
      long nanos = now - busy.getValue();
      if (nanos > HELD_IF_RUNNING || (nanos > CHECK.toNanos() && isWaiting(busy.getKey()))) {
        held++;
      }
    }
    return held;
  }

  private static boolean isWaiting(Thread thread) {
    Thread.State state = thread.getState();
    return state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING;
  }

  private void resize(int size) {
    if (size > writers.getMaximumPoolSize()) {
      writers.setMaximumPoolSize(size);
      writers.setCorePoolSize(size);
    } else if (size < writers.getMaximumPoolSize()) {
      writers.setCorePoolSize(size);
      writers.setMaximumPoolSize(size);
    }
  }

  private static ThreadFactory named(ThreadFactory factory, String name) {
    return task -> {
      try {
        Thread thread = factory.newThread(() -> runUntilRetired(task));
        thread.setName(name);
        return thread;
      } catch (IllegalStateException serverStops) {
        return null;
      }
    };
  }

  private static void runUntilRetired(Runnable worker) {
    try {
      worker.run();
    } catch (Retirement planned) {
      // The pool has started another.
    }
  }

  /** Only an exception makes a pool give up a particular thread. */
  private static final class Retirement extends RuntimeException {}
}

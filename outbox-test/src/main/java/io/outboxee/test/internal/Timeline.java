package io.outboxee.test.internal;

import io.outboxee.spi.runtime.Scheduler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;

/**
 * Runs the loops and workers of any number of engines on the caller's thread, one step at a time,
 * in an order that a seed decides. Time passes only when no step is due. A step may itself let time
 * pass, and then stands still while the others go on.
 */
public final class Timeline {

  private final RandomGenerator random;
  private final Executor asWorker;
  private final List<Task> tasks = new ArrayList<>();
  private long now;
  private boolean workersHeld;
  private long workersStarted;

  /** A timeline at time zero. */
  public Timeline(RandomGenerator random) {
    this(random, Runnable::run);
  }

  /** The same, with an executor that runs each worker at once, in the state of a fresh thread. */
  public Timeline(RandomGenerator random, Executor asWorker) {
    this.random = random;
    this.asWorker = asWorker;
  }

  /** The milliseconds that have passed. */
  public long now() {
    return now;
  }

  /** Keeps the workers from running, or lets them run. */
  public void holdWorkers(boolean hold) {
    workersHeld = hold;
  }

  /** How many workers have begun to run. */
  public long workersStarted() {
    return workersStarted;
  }

  /** Runs steps for a time. */
  public void runFor(long millis) {
    runUntil(() -> false, millis);
  }

  /** Runs steps until a condition holds, for at most a time. */
  public void runUntil(BooleanSupplier condition, long millis) {
    long deadline = now + millis;
    List<Task> due = new ArrayList<>();
    while (!condition.getAsBoolean()) {
      long next = Long.MAX_VALUE;
      due.clear();
      for (Task task : tasks) {
        next = Math.min(next, task.dueAt());
        if (task.dueAt() <= now) {
          due.add(task);
        }
      }
      if (now > deadline || next > deadline) {
        now = Math.max(now, deadline);
        return;
      }
      if (due.isEmpty()) {
        now = next;
      } else {
        due.get(random.nextInt(due.size())).run();
      }
    }
  }

  /** The threads of one more node. */
  public Threads newThreads() {
    return new Threads();
  }

  /** The threads of one node. */
  public final class Threads implements Scheduler {

    private long stalledUntil;

    private Threads() {}

    /** Has none of them run for a time. */
    public void stall(long millis) {
      stalledUntil = Math.max(stalledUntil, now + millis);
    }

    /** Has none of them run again. */
    public void kill() {
      stalledUntil = Long.MAX_VALUE;
      tasks.removeIf(task -> task.threads.equals(this));
    }

    @Override
    public long now() {
      return now;
    }

    @Override
    public RandomGenerator random() {
      return random;
    }

    @Override
    public Loop loop(String name, Step step) {
      var task = new Task(this, false, step::run, step::close);
      tasks.add(task);
      return task;
    }

    @Override
    public void execute(Runnable worker) {
      tasks.add(
          new Task(
              this,
              true,
              () -> {
                workersStarted++;
                asWorker.execute(worker);
                return Task.DONE;
              },
              () -> {}));
    }

    @Override
    public void await(CompletableFuture<?> future, Duration timeout) {
      runUntil(() -> future.isDone() || stalledUntil == Long.MAX_VALUE, timeout.toMillis());
    }
  }

  private final class Task implements Scheduler.Loop {

    static final long DONE = -1;

    private final Threads threads;
    private final boolean worker;
    private final LongSupplier step;
    private final Runnable close;
    private long wakeAt;
    private boolean running;

    Task(Threads threads, boolean worker, LongSupplier step, Runnable close) {
      this.worker = worker;
      this.threads = threads;
      this.step = step;
      this.close = close;
    }

    long dueAt() {
      return running || (worker && workersHeld)
          ? Long.MAX_VALUE
          : Math.max(wakeAt, threads.stalledUntil);
    }

    void run() {
      running = true;
      wakeAt = Long.MAX_VALUE;
      long pause = step.getAsLong();
      running = false;
      wakeAt = Math.min(wakeAt, now + pause);
      if (pause == DONE) {
        stop();
      }
    }

    @Override
    public void wake() {
      wakeAt = 0;
    }

    @Override
    public void stop() {
      tasks.remove(this);
      close.run();
    }
  }
}

package io.outboxee.node;

import io.outboxee.spi.CleanThread;
import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.spi.store.Session;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.random.RandomGenerator;

/** Runs the engine on real threads. */
public final class ThreadScheduler implements Scheduler {

  private static final Logger LOG = System.getLogger(ThreadScheduler.class.getName());
  private static final long JOIN_MILLIS = 3000;
  private static final long PAUSE_AFTER_ERROR = 1000;

  private final ThreadFactory loops;
  private final Executor context;
  private final Executor workers;
  private final CleanThread cleanThread;
  private final long origin = System.nanoTime();
  private final RandomGenerator random = new SecureRandom();

  /**
   * Takes a thread for each loop from the factory, and calls consumers on the workers.
   *
   * @param context runs a task on the calling thread. A loop enters it afresh after it has closed
   *     its session, as Liberty counts the connection against the pool until the context that took
   *     it ends.
   */
  public ThreadScheduler(
      ThreadFactory loops, Executor context, Executor workers, CleanThread cleanThread) {
    this.cleanThread = cleanThread;
    this.loops = loops;
    this.context = context;
    this.workers = workers;
  }

  @Override
  public long now() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - origin);
  }

  @Override
  public RandomGenerator random() {
    return random;
  }

  @Override
  public Loop loop(String name, Step step) {
    var loop = new ThreadLoop(step);
    loop.thread.setName(name);
    loop.thread.start();
    return loop;
  }

  @Override
  public void execute(Runnable worker) {
    workers.execute(worker);
  }

  @Override
  public CleanThread cleanThread() {
    return cleanThread;
  }

  @Override
  public void await(CompletableFuture<?> future, Duration timeout) {
    try {
      future.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException | TimeoutException e) {
      LOG.log(Level.TRACE, "The caller reads the outcome from the future", e);
    }
  }

  private final class ThreadLoop implements Loop {

    private final Step step;
    private final Thread thread;
    private final Semaphore wakes = new Semaphore(0);
    private volatile boolean stopped;

    ThreadLoop(Step step) {
      this.step = step;
      this.thread = loops.newThread(this::run);
    }

    private void run() {
      try {
        while (!stopped) {
          survive(() -> context.execute(this::runWhileConnected));
        }
      } finally {
        step.close();
      }
    }

    private void runWhileConnected() {
      while (!stopped && step.session().filter(Session::hasFailed).isEmpty()) {
        wakes.drainPermits();
        survive(() -> pause(step.run()));
        if (step.gaveConnectionBack()) {
          return;
        }
      }
      step.session().ifPresent(Session::close);
    }

    private void survive(Runnable work) {
      try {
        work.run();
      } catch (RuntimeException | Error e) {
        LOG.log(Level.ERROR, "The outbox met an error, and goes on", e);
        pause(PAUSE_AFTER_ERROR);
      }
    }

    /**
     * A server interrupts managed threads before it stops the application, which still needs us.
     */
    private void pause(long millis) {
      try {
        if (!stopped && wakes.tryAcquire(millis, TimeUnit.MILLISECONDS)) {
          LOG.log(Level.TRACE, "Woken");
        }
      } catch (InterruptedException e) {
        LOG.log(Level.DEBUG, "Interrupted; only a stop ends this loop", e);
      }
    }

    @Override
    public void wake() {
      if (wakes.availablePermits() == 0) {
        wakes.release();
      }
    }

    @Override
    public void stop() {
      stopped = true;
      wakes.release();
      try {
        thread.join(JOIN_MILLIS);
        thread.interrupt();
        thread.join(JOIN_MILLIS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }
}

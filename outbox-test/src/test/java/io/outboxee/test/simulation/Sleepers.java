package io.outboxee.test.simulation;

import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.test.internal.Timeline;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.random.RandomGenerator;

/**
 * Gives each worker of a node a thread of its own, so that calls can take time side by side. Only
 * one thread runs at a time, so a seed still decides everything.
 */
final class Sleepers implements Scheduler {

  private static final long ENDED = -1;

  private final Scheduler threads;
  private final ThreadLocal<Worker> current = new ThreadLocal<>();

  Sleepers(Timeline timeline) {
    this.threads = timeline.newThreads();
  }

  /** Lets this much time pass in the calling worker. */
  void sleep(long millis) throws InterruptedException {
    if (millis > 0) {
      current.get().pause(millis);
    }
  }

  @Override
  public void execute(Runnable work) {
    threads.loop("worker", new Worker(work));
  }

  @Override
  public long now() {
    return threads.now();
  }

  @Override
  public RandomGenerator random() {
    return threads.random();
  }

  @Override
  public Loop loop(String name, Step step) {
    return threads.loop(name, step);
  }

  @Override
  public void await(CompletableFuture<?> future, Duration timeout) {
    threads.await(future, timeout);
  }

  /** To the timeline it is a loop, each of whose steps runs the thread until that pauses. */
  private final class Worker implements Step {
    private final Semaphore go = new Semaphore(0);
    private final Semaphore paused = new Semaphore(0);
    private long pause;

    Worker(Runnable work) {
      var thread =
          new Thread(
              () -> {
                go.acquireUninterruptibly();
                current.set(this);
                work.run();
                pause = ENDED;
                paused.release();
              });
      thread.setDaemon(true);
      thread.start();
    }

    void pause(long millis) throws InterruptedException {
      pause = millis;
      paused.release();
      go.acquire();
    }

    @Override
    public long run() {
      go.release();
      paused.acquireUninterruptibly();
      return pause;
    }

    @Override
    public void close() {}
  }
}

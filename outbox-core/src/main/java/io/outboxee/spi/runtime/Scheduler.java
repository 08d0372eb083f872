package io.outboxee.spi.runtime;

import io.outboxee.spi.CleanThread;
import io.outboxee.spi.store.Session;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.random.RandomGenerator;

/** Gives the engine the time, random numbers and threads, so that a simulation can replace them. */
public interface Scheduler {

  /** Milliseconds on a clock that never goes back, from zero or more. */
  long now();

  /** Random numbers, for any thread. */
  RandomGenerator random();

  /** Starts to run a step again and again, one run at a time. */
  Loop loop(String name, Step step);

  /** Runs a task that calls consumers. May throw {@link RejectedExecutionException}. */
  void execute(Runnable worker);

  /** Keeps a worker's thread clean from one call of a consumer to the next. */
  default CleanThread cleanThread() {
    return CleanThread.PLAIN;
  }

  /** Waits until the future is done or the time is up. */
  void await(CompletableFuture<?> future, Duration timeout);

  /** The body of a loop. */
  interface Step {

    /** Does what is due, and returns the milliseconds until it wants to run again. */
    long run();

    /** The session that it keeps between runs. The loop may close that between any two. */
    default Optional<Session> session() {
      return Optional.empty();
    }

    /** Whether the last run closed its session, and the pool should get that connection now. */
    default boolean gaveConnectionBack() {
      return false;
    }

    /** Runs last, on the loop's thread. */
    void close();
  }

  /** A running loop. */
  interface Loop {

    /** Has the step run again soon, even if it is running now. */
    void wake();

    /** Ends the loop and waits for that. */
    void stop();
  }
}

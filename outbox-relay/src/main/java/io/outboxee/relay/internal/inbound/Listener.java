package io.outboxee.relay.internal.inbound;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Moves messages from a broker into the outbox, on a thread of its own, through any outage.
 *
 * <p>Each connection and each store enters the application's context afresh. Liberty would
 * otherwise share a broken connection again, and begins no transaction beside the broker's.
 */
public final class Listener {

  private static final Duration PAUSE = Duration.ofSeconds(1);
  private static final Duration GRACE = Duration.ofSeconds(5);

  private final Inbound inbound;
  private final Feed.Source source;
  private final Warnings warnings = new Warnings();
  private final CountDownLatch stopping = new CountDownLatch(1);
  private volatile @Nullable Thread thread;

  /** Nothing runs yet. */
  public Listener(Inbound inbound, Feed.Source source) {
    this.inbound = inbound;
    this.source = source;
  }

  /** Starts it. */
  public void start(ThreadFactory threads, Executor context) {
    source.start();
    Thread started = threads.newThread(() -> run(context));
    thread = started;
    started.start();
  }

  /** Stops them all. One that is still waiting for its broker after a while is interrupted. */
  public static void stop(List<Listener> listeners) {
    listeners.forEach(listener -> listener.stopping.countDown());
    List<Thread> threads =
        listeners.stream().flatMap(listener -> Stream.ofNullable(listener.thread)).toList();
    long deadline = System.nanoTime() + GRACE.toNanos();
    try {
      for (Thread thread : threads) {
        TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    threads.forEach(Thread::interrupt);
  }

  private void run(Executor context) {
    keepTrying("receive from its broker", context, () -> receive(context));
  }

  private void receive(Executor context) throws Exception {
    try (Feed feed = source.open(inbound.limit())) {
      while (stopping.getCount() > 0) {
        List<Incoming> messages = feed.poll();
        // To hand messages back would count as a failed delivery, and after a few a broker gives
        // up.
        if (!messages.isEmpty()
            && keepTrying(
                "store what it has received", context, () -> inbound.storeOrKeep(messages))) {
          feed.acknowledge();
        }
      }
    }
  }

  /** Returns true once the work has succeeded, or false if the application stops first. */
  private boolean keepTrying(String what, Executor context, Work work) {
    do {
      var attempt =
          new FutureTask<>(
              () -> {
                work.run();
                return true;
              });
      try {
        context.execute(attempt);
        return attempt.get();
      } catch (ExecutionException | InterruptedException | RuntimeException e) {
        warnings.warn(inbound + " cannot " + what + ", and keeps trying.", e);
      }
    } while (pause());
    return false;
  }

  private interface Work {
    void run() throws Exception;
  }

  /** Waits a little, and tells whether to go on. */
  private boolean pause() {
    try {
      return !stopping.await(PAUSE.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      stopping.countDown();
      return false;
    }
  }
}

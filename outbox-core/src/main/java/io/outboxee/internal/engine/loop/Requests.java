package io.outboxee.internal.engine.loop;

import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.spi.store.StoreException;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;

/** Work that other threads hand to a loop, which has the connection. It is done in order. */
public final class Requests {

  /** How long a caller waits for one request. */
  public static final Duration TIMEOUT = Duration.ofMinutes(2);

  /** How long requests may keep the loop from its other work. */
  private static final long SLICE_MILLIS = 20;

  private final Scheduler scheduler;
  private final Runnable wakeLoop;
  private final Queue<Request<?>> queue = new ConcurrentLinkedQueue<>();
  private final Queue<Request<?>> admitted = new ConcurrentLinkedQueue<>();
  private volatile boolean closed;

  /** Takes what makes the loop run soon. */
  public Requests(Scheduler scheduler, Runnable wakeLoop) {
    this.scheduler = scheduler;
    this.wakeLoop = wakeLoop;
  }

  /** Has the loop do something. It does not begin if the result is completed from outside first. */
  public <T> CompletableFuture<T> submit(Supplier<T> work) {
    var request = new Request<>(work, new CompletableFuture<>());
    queue.add(request);
    if (closed) {
      close();
    } else {
      wakeLoop.run();
    }
    return request.result();
  }

  /** Has the loop do something, and waits for the result or the exception. */
  public <T> T call(Supplier<T> work) {
    CompletableFuture<T> reply = submit(work);
    scheduler.await(reply, TIMEOUT);
    if (!reply.isDone()) {
      reply.completeExceptionally(
          new StoreException(
              Thread.currentThread().isInterrupted()
                  ? "The thread was interrupted while it waited for the outbox's database"
                  : "The outbox's database did not answer within " + TIMEOUT,
              null));
    }
    try {
      return reply.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** The same for work without a result. */
  public void run(Runnable work) {
    call(
        () -> {
          work.run();
          return true;
        });
  }

  /** Admits what is queued, and tells whether there was any. What the loop reads next is newer. */
  public boolean admit() {
    boolean any = false;
    for (Request<?> request; (request = queue.poll()) != null; any = true) {
      admitted.add(request);
    }
    return any;
  }

  /** Does admitted work for a short while, and tells whether there was any. */
  public boolean serve() {
    long until = scheduler.now() + SLICE_MILLIS;
    boolean any = false;
    for (Request<?> request; (request = admitted.poll()) != null; ) {
      request.serve();
      any = true;
      if (scheduler.now() >= until) {
        break;
      }
    }
    return any;
  }

  /** Fails the admitted requests, since the step that was to serve them has failed. */
  public void failAdmitted(RuntimeException cause) {
    fail(admitted, cause);
  }

  /** Fails all requests, now and later. */
  public void close() {
    closed = true;
    var cause =
        new IllegalStateException("The outbox has stopped, because the application is stopping.");
    fail(queue, cause);
    fail(admitted, cause);
  }

  private static void fail(Queue<Request<?>> requests, RuntimeException cause) {
    for (Request<?> request; (request = requests.poll()) != null; ) {
      request.result().completeExceptionally(cause);
    }
  }

  private record Request<T>(Supplier<T> work, CompletableFuture<T> result) {
    void serve() {
      try {
        if (!result.isDone()) {
          result.complete(work.get());
        }
      } catch (RuntimeException | Error e) {
        result.completeExceptionally(e);
      }
    }
  }
}

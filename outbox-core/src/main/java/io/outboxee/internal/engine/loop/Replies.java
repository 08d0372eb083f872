package io.outboxee.internal.engine.loop;

import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.spi.store.StoreException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** What a thread gets back for work that it has handed to a loop. */
public final class Replies {

  /** How long a caller waits for one request. */
  public static final Duration TIMEOUT = Duration.ofMinutes(2);

  private Replies() {}

  /**
   * Waits for the result, or throws what the work threw. A wait that is given up completes the
   * future, which tells the loop not to begin the work.
   */
  public static <T> T await(Scheduler scheduler, CompletableFuture<T> reply) {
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

  /** The reply of a loop that has stopped. */
  public static IllegalStateException stopped() {
    return new IllegalStateException(
        "The outbox has stopped, because the application is stopping.");
  }
}

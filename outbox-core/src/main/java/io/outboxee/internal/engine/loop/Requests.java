package io.outboxee.internal.engine;

import io.outboxee.internal.engine.loop.Alarm;
import io.outboxee.internal.engine.loop.Replies;
import io.outboxee.spi.runtime.Scheduler;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;

/** Work that other threads hand to the pump, which has the connection. */
final class Requests {

  /** How long requests may keep the pump from its other work. */
  private static final long SLICE_MILLIS = 20;

  private final Scheduler scheduler;
  private final Runnable wakePump;
  private final Queue<Request<?>> queue = new ConcurrentLinkedQueue<>();
  private final Queue<Request<?>> admitted = new ArrayDeque<>();
  private volatile boolean closed;

  Requests(Scheduler scheduler, Runnable wakePump) {
    this.scheduler = scheduler;
    this.wakePump = wakePump;
  }

  <T> CompletableFuture<T> submit(Supplier<T> work) {
    var request = new Request<>(work, new CompletableFuture<>());
    queue.add(request);
    if (closed) {
      failQueued(Replies.stopped());
    } else {
      wakePump.run();
    }
    return request.result();
  }

  /** Has the pump do something, and waits for the result or the exception. */
  <T> T call(Supplier<T> work) {
    return Replies.await(scheduler, submit(work));
  }

  /** Has the pump make a step soon. */
  void wakePump() {
    wakePump.run();
  }

  void run(Runnable work) {
    call(
        () -> {
          work.run();
          return true;
        });
  }

  /** Admits what is queued, and tells whether there was any. What the pump reads next is newer. */
  boolean admit() {
    boolean any = false;
    for (Request<?> request; (request = queue.poll()) != null; any = true) {
      admitted.add(request);
    }
    return any;
  }

  void serve(Alarm alarm) {
    long until = scheduler.now() + SLICE_MILLIS;
    for (Request<?> request; (request = admitted.poll()) != null; ) {
      request.serve();
      alarm.at(0);
      if (scheduler.now() >= until) {
        return;
      }
    }
  }

  void failAdmitted(RuntimeException cause) {
    fail(admitted, cause);
  }

  /** Fails all requests, now and later. For the pump's thread. */
  void close() {
    closed = true;
    failAdmitted(Replies.stopped());
    failQueued(Replies.stopped());
  }

  private void failQueued(RuntimeException cause) {
    fail(queue, cause);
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
      } catch (RuntimeException e) {
        result.completeExceptionally(e);
      }
    }
  }
}

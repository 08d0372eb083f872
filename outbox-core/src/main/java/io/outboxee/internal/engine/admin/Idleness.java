package io.outboxee.internal.engine.admin;

import io.outboxee.spi.Mark;
import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.spi.store.ConsumerStore.Entry;
import io.outboxee.spi.store.CursorStore.Progress;
import io.outboxee.spi.store.LogStore;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Finds out whether the running consumers of the cluster have finished all that they can. A cursor
 * that is behind the end of the log does not say that they have not, because it is seldom saved
 * while its consumer takes none of the new events. So the events after it are looked at.
 */
record Idleness(RequestLoop loop, Operations.Node node, Scheduler scheduler) {

  private static final Duration POLL = Duration.ofMillis(20);

  boolean await(Duration timeout) {
    long deadline = scheduler.now() + timeout.toMillis();
    while (!isIdle()) {
      if (scheduler.now() >= deadline || Thread.currentThread().isInterrupted()) {
        return false;
      }
      scheduler.await(new CompletableFuture<>(), POLL);
    }
    return true;
  }

  /**
   * Looks at the consumers, then at the staged events, then at the end of the log again. A consumer
   * that finishes an event may publish another, which is found in one of the last two places.
   */
  private boolean isIdle() {
    Set<Long> runHere = node.running();
    Mark end = end();
    boolean finished =
        loop.call(session -> session.consumers().all()).stream()
            .filter(entry -> !entry.paused())
            .filter(entry -> !entry.nodes().isEmpty() || runHere.contains(entry.id()))
            .allMatch(entry -> hasFinished(entry, end.position()));
    boolean drained = node.drain();
    return finished && drained && end().equals(end);
  }

  private Mark end() {
    return loop.call(session -> session.log().head(Mark.START).end());
  }

  /** The log is looked at first, because an event leaves it for the parked ones and never back. */
  private boolean hasFinished(Entry entry, long end) {
    long lowest = loop.call(session -> Progress.lowest(session.cursors().progress(entry.id())));
    for (long after = lowest; after < end; after += LogStore.PAGE) {
      if (hasPending(entry, after, Math.min(end, after + LogStore.PAGE))) {
        return false;
      }
    }
    return loop.call(session -> session.parked().firstOwed(entry.id())).isEmpty();
  }

  private boolean hasPending(Entry entry, long after, long upTo) {
    return loop.call(session -> session.cursors().tally(entry.id(), after, upTo)).stream()
        .anyMatch(
            tally -> tally.pending() > 0 && entry.interest().takes(tally.kind(), tally.topic()));
  }
}

package io.outboxee.internal.engine;

import io.outboxee.spi.Mark;
import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.spi.store.Session;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Finds out whether the running consumers of the cluster have finished all that they can. */
record Idleness(Pump pump, Scheduler scheduler) {

  private static final Duration POLL = Duration.ofMillis(20);

  boolean await(Duration timeout) {
    long deadline = scheduler.now() + timeout.toMillis();
    while (!pump.requests.call(this::isIdle)) {
      if (scheduler.now() >= deadline || Thread.currentThread().isInterrupted()) {
        return false;
      }
      scheduler.await(new CompletableFuture<>(), POLL);
    }
    return true;
  }

  /** Looks at the consumers first, since one that finishes an event may have staged another. */
  private boolean isIdle() {
    Session session = pump.session;
    Mark end = pump.tail.end();
    Set<Long> runHere = pump.membership.running();
    boolean idle =
        session.consumers().all().stream()
            .filter(
                entry ->
                    !entry.paused() && (!entry.nodes().isEmpty() || runHere.contains(entry.id())))
            .allMatch(
                entry ->
                    Statuses.lowestCursor(session.cursors().progress(entry.id())) >= end.position()
                        && session.parked().firstOwed(entry.id()).isEmpty());
    pump.checkpoints.hurry();
    return pump.sequencer.isDrained(scheduler.now())
        && idle
        && session.log().head(end).end().equals(end);
  }
}

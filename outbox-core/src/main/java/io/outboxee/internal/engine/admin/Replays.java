package io.outboxee.internal.engine.admin;

import io.outboxee.Replay;
import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.spi.store.ConsumerStore.Entry;
import io.outboxee.spi.store.CursorStore.Progress;
import io.outboxee.spi.store.RepairStore.Rewind;
import io.outboxee.support.RewindStep;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Counts what a replay would repeat, and moves a paused consumer's cursors back. */
final class Replays {

  private static final Duration HANDOVER = Duration.ofSeconds(15);
  private static final Duration POLL = Duration.ofMillis(50);

  private final RequestLoop loop;
  private final Search search;
  private final Scheduler scheduler;

  Replays(RequestLoop loop, Search search, Scheduler scheduler) {
    this.loop = loop;
    this.search = search;
    this.scheduler = scheduler;
  }

  Replay preview(Entry entry, long from) {
    if (from < 1) {
      throw new IllegalArgumentException("The position is " + from + ". Positions count from 1.");
    }
    long start = RewindStep.startOf(from, search.floor());
    long passed = progress(entry).stream().mapToLong(Progress::position).max().orElse(0);
    long events = 0;
    for (long after = start - 1; after < passed; after += Search.STRETCH) {
      events += passedIn(entry, after, Math.min(passed, after + Search.STRETCH));
    }
    return new Replay(start, events, start > from);
  }

  private long passedIn(Entry entry, long after, long upTo) {
    return loop.call(session -> session.cursors().tally(entry.id(), after, upTo)).stream()
        .filter(tally -> entry.interest().takes(tally.kind(), tally.topic()))
        .mapToLong(tally -> tally.total() - tally.pending())
        .sum();
  }

  Replay replay(Entry entry, long from) {
    if (!entry.paused()) {
      throw new IllegalStateException(
          "Consumer '" + entry.name() + "' is running. Pause it, replay, and then resume it.");
    }
    awaitHandover(entry);
    Replay plan = preview(entry, from);
    Rewind step;
    do {
      step =
          loop.call(
              session -> session.repairs().rewind(entry.id(), from, scheduler.random().nextLong()));
    } while (step == Rewind.PARTLY);
    if (step == Rewind.REFUSED) {
      throw new IllegalStateException(
          "Consumer '" + entry.name() + "' was resumed meanwhile. Pause it and replay again.");
    }
    long start = RewindStep.startOf(plan.from(), search.floor());
    return new Replay(start, plan.events(), start > from);
  }

  private void awaitHandover(Entry entry) {
    long deadline = scheduler.now() + HANDOVER.toMillis();
    List<String> owners = Statuses.owners(progress(entry));
    for (; !owners.isEmpty(); owners = Statuses.owners(progress(entry))) {
      if (scheduler.now() >= deadline || Thread.currentThread().isInterrupted()) {
        throw new IllegalStateException(
            "Consumer '%s' is paused, but a call is still running on %s. Replay when it has ended."
                .formatted(entry.name(), owners));
      }
      scheduler.await(new CompletableFuture<>(), POLL);
    }
  }

  private List<Progress> progress(Entry entry) {
    return loop.call(session -> session.cursors().progress(entry.id()));
  }
}

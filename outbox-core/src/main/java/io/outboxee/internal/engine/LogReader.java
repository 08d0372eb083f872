package io.outboxee.internal.engine;

import io.outboxee.internal.engine.log.Log;
import io.outboxee.internal.engine.log.Tail;
import io.outboxee.internal.engine.loop.Requests;
import io.outboxee.spi.EventLog;
import io.outboxee.spi.Logged;
import io.outboxee.spi.Mark;
import io.outboxee.spi.Staged;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.ConsumerStore.Entry;
import io.outboxee.spi.store.CursorStore.Progress;
import io.outboxee.spi.store.LogStore;
import io.outboxee.spi.store.Session;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The {@link EventLog}, served by the pump. */
final class LogReader implements EventLog {

  /** How far beyond the lowest cursor it looks, which is more than an idle cursor lags. */
  private static final int REACH = 3 * LogStore.PAGE;

  private final Session session;
  private final Requests requests;
  private final Log log;
  private final Tail tail;
  private final Consumer<Staged> stage;
  private final Runnable wakePump;

  LogReader(
      Session session, Requests requests, Log log, Consumer<Staged> stage, Runnable wakePump) {
    this.session = session;
    this.requests = requests;
    this.log = log;
    this.tail = log.tail();
    this.stage = stage;
    this.wakePump = wakePump;
  }

  @Override
  public CompletableFuture<Mark> head() {
    return requests.submit(tail::end);
  }

  @Override
  public CompletableFuture<Mark> finishedBy(String consumer) {
    return requests.submit(
        () -> {
          Entry entry = Entry.named(session.consumers().all(), consumer);
          long position = passedBy(entry);
          position =
              Math.min(position, session.parked().firstOwed(entry.id()).orElse(Long.MAX_VALUE) - 1);
          return tail.markAt(position).orElse(tail.head().floor());
        });
  }

  /**
   * A position up to which all of a consumer's events are behind their cursors. A cursor that has
   * none of them ahead is seldom saved, and so does not count.
   */
  private long passedBy(Entry entry) {
    List<Progress> cursors = session.cursors().progress(entry.id());
    long lowest = Math.min(Progress.lowest(cursors), tail.end().position());
    long upTo = Math.min(lowest + REACH, tail.end().position());
    return session.cursors().tally(entry.id(), lowest, upTo).stream()
        .filter(tally -> tally.pending() > 0 && entry.interest().takes(tally.kind(), tally.topic()))
        .mapToLong(tally -> cursors.get(tally.partition()).position())
        .reduce(upTo, Math::min);
  }

  @Override
  public CompletableFuture<Optional<List<Logged>>> after(Mark mark) {
    return requests.submit(
        () -> {
          if (!tail.markAt(mark.position()).equals(Optional.of(mark))) {
            return Optional.empty();
          }
          return mark.equals(tail.end())
              ? Optional.of(List.of())
              : Optional.of(tail.after(mark.position())).filter(page -> !page.isEmpty());
        });
  }

  @Override
  public void stage(StoredEvent event) {
    stage.accept(new Staged(event, null, false));
  }

  @Override
  public void follow(Listener listener) {
    log.follow(listener);
    wakePump.run();
  }

  @Override
  public void unfollow(Listener listener) {
    log.unfollow(listener);
  }
}

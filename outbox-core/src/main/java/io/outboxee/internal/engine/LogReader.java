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
import io.outboxee.spi.store.CursorStore;
import io.outboxee.spi.store.Session;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The {@link EventLog}, served by the pump. */
final class LogReader implements EventLog {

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
          long id = Entry.named(session.consumers().all(), consumer).id();
          long position = CursorStore.Progress.lowest(session.cursors().progress(id));
          position = Math.min(position, session.parked().firstOwed(id).orElse(Long.MAX_VALUE) - 1);
          return tail.markAt(Math.min(position, tail.end().position())).orElse(tail.head().floor());
        });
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

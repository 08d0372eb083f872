package io.outboxee.internal.engine;

import io.outboxee.spi.EventLog;
import io.outboxee.spi.Logged;
import io.outboxee.spi.Mark;
import io.outboxee.spi.Staged;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.ConsumerStore.Entry;
import io.outboxee.spi.store.CursorStore.Progress;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The {@link EventLog}, served by the pump. */
final class LogReader implements EventLog {

  private final Pump pump;
  private final Tail tail;
  private final Consumer<Staged> stage;

  LogReader(Pump pump, Consumer<Staged> stage) {
    this.stage = stage;
    this.pump = pump;
    this.tail = pump.tail;
  }

  @Override
  public CompletableFuture<Mark> head() {
    return pump.requests.submit(tail::end);
  }

  @Override
  public CompletableFuture<Mark> finishedBy(String consumer) {
    return pump.requests.submit(
        () -> {
          long id = Entry.named(pump.session.consumers().all(), consumer).id();
          long position = Progress.lowest(pump.session.cursors().progress(id));
          position =
              Math.min(position, pump.session.parked().firstOwed(id).orElse(Long.MAX_VALUE) - 1);
          return tail.markAt(Math.min(position, tail.end().position())).orElse(tail.head().floor());
        });
  }

  @Override
  public CompletableFuture<Optional<List<Logged>>> after(Mark mark) {
    return pump.requests.submit(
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
    pump.followers.add(listener);
    pump.wake();
  }

  @Override
  public void unfollow(Listener listener) {
    pump.followers.remove(listener);
  }
}

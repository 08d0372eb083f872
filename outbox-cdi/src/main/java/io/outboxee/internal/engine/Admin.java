package io.outboxee.internal.engine;

import io.outboxee.ConsumerStatus;
import io.outboxee.FailedEvent;
import io.outboxee.OutboxAdmin;
import io.outboxee.spi.ConsumerStore.Entry;
import io.outboxee.spi.LogStore;
import io.outboxee.spi.Logged;
import io.outboxee.spi.Mark;
import io.outboxee.spi.ParkedStore.Parked;
import io.outboxee.spi.ParkedStore.Slot;
import io.outboxee.spi.Session;
import io.outboxee.spi.StoredEvent;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The {@link OutboxAdmin}, served by the pump. */
final class Admin implements OutboxAdmin {

  private static final Duration IDLE_POLL = Duration.ofMillis(20);
  private static final long PAGE_BYTES = 16 << 20;

  private final Pump pump;
  private final Session session;
  private final Requests requests;
  private final Scheduler scheduler;

  Admin(Pump pump, Scheduler scheduler) {
    this.pump = pump;
    this.session = pump.session;
    this.requests = pump.requests;
    this.scheduler = scheduler;
  }

  static Entry entry(Session session, String name) {
    List<Entry> entries = session.consumers().all();
    return Registry.find(entries, name)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "There is no consumer '"
                        + name
                        + "'. The consumers are "
                        + entries.stream().map(Entry::name).sorted().toList()
                        + "."));
  }

  @Override
  public List<ConsumerStatus> status() {
    return requests.call(() -> session.consumers().all()).stream()
        .sorted(Comparator.comparing(Entry::name))
        .map(entry -> requests.call(() -> statusOf(entry)))
        .toList();
  }

  @Override
  public ConsumerStatus status(String consumer) {
    return with(consumer, this::statusOf);
  }

  private ConsumerStatus statusOf(Entry entry) {
    return Statuses.of(session, entry, pump.tail.end().position());
  }

  @Override
  public void pause(String consumer) {
    change(consumer, id -> session.consumers().setPaused(id, true));
  }

  @Override
  public void resume(String consumer) {
    change(consumer, id -> session.consumers().setPaused(id, false));
  }

  @Override
  public List<FailedEvent> dead(String consumer, long afterPosition, int limit) {
    return failed(consumer, true, afterPosition, limit);
  }

  @Override
  public List<FailedEvent> retrying(String consumer, long afterPosition, int limit) {
    return failed(consumer, false, afterPosition, limit);
  }

  private List<FailedEvent> failed(String consumer, boolean dead, long afterPosition, int limit) {
    if (limit < 1) {
      throw new IllegalArgumentException("The limit is " + limit + ". Ask for at least one event.");
    }
    return with(
        consumer,
        entry -> {
          var page = new Room(LogStore.PAGE);
          page.limitBytes(PAGE_BYTES);
          Set<Long> positions =
              session
                  .parked()
                  .failed(entry.id(), dead, afterPosition, Math.min(limit, LogStore.PAGE))
                  .stream()
                  .takeWhile(slot -> page.reserve(slot.size()))
                  .map(Slot::position)
                  .collect(Collectors.toSet());
          return session.parked().load(entry.id(), positions).stream()
              .map(Admin::describe)
              .toList();
        });
  }

  private static FailedEvent describe(Parked parked) {
    Logged logged = parked.logged();
    StoredEvent event = logged.event();
    return new FailedEvent(
        logged.position(),
        event.id(),
        event.kind().name(),
        event.topic(),
        event.key(),
        event.json(),
        Instant.ofEpochMilli(logged.publishedAt()),
        parked.attempts(),
        parked.error());
  }

  @Override
  public boolean retry(String consumer, long position) {
    return changed(consumer, entry -> session.parked().retry(entry.id(), position));
  }

  @Override
  public boolean discard(String consumer, long position) {
    return changed(consumer, entry -> session.parked().discard(entry.id(), position));
  }

  @Override
  public void narrow(String consumer) {
    change(
        consumer,
        id ->
            session
                .consumers()
                .setInterest(
                    id,
                    pump.registry
                        .named(consumer)
                        .orElseThrow(
                            () ->
                                new IllegalStateException(
                                    "This node does not have consumer '"
                                        + consumer
                                        + "'. Narrow it on a node that has its current version."))
                        .registration
                        .interest()));
  }

  @Override
  public void remove(String consumer) {
    if (!changed(
        consumer,
        entry ->
            pump.registry.named(consumer).isEmpty() && session.consumers().remove(entry.id()))) {
      throw new IllegalStateException(
          "A live node still has consumer '"
              + consumer
              + "'. Undeploy or unsubscribe it everywhere first.");
    }
  }

  @Override
  public void migrate() {
    pump.askToMigrate();
    requests.run(() -> session.prepare(true));
  }

  @Override
  public boolean awaitIdle(Duration timeout) {
    long deadline = scheduler.now() + timeout.toMillis();
    while (!requests.call(this::isIdle)) {
      if (scheduler.now() >= deadline || Thread.currentThread().isInterrupted()) {
        return false;
      }
      scheduler.await(new CompletableFuture<>(), IDLE_POLL);
    }
    return true;
  }

  /** Looks at the consumers first, since one that finishes an event may have staged another. */
  private boolean isIdle() {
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

  private <T> T with(String consumer, Function<Entry, T> work) {
    return requests.call(() -> work.apply(entry(session, consumer)));
  }

  private boolean changed(String consumer, Predicate<Entry> work) {
    return with(
        consumer,
        entry -> {
          pump.tail.markStale();
          return work.test(entry);
        });
  }

  private void change(String consumer, java.util.function.LongConsumer work) {
    changed(
        consumer,
        entry -> {
          work.accept(entry.id());
          return true;
        });
  }
}

package io.outboxee.internal.engine;

import io.outboxee.ConsumerStatus;
import io.outboxee.EventPage;
import io.outboxee.EventReport;
import io.outboxee.EventSearch;
import io.outboxee.FailedEvent;
import io.outboxee.FailureCause;
import io.outboxee.Failures;
import io.outboxee.LogStatus;
import io.outboxee.OutboxAdmin;
import io.outboxee.Replay;
import io.outboxee.UnknownConsumer;
import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.spi.store.ConsumerStore.Entry;
import io.outboxee.spi.store.LogStore;
import io.outboxee.spi.store.Session;
import io.outboxee.support.Audit;
import io.outboxee.support.EngineSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The {@link OutboxAdmin}, served by the pump. What takes long is cut into requests, so that the
 * pump goes on delivering between them.
 */
final class Admin implements OutboxAdmin {

  private static final int CAUSES = 50;

  private final Pump pump;
  private final Session session;
  private final Requests requests;
  private final Scheduler scheduler;
  private final EngineSettings settings;
  private final Eraser eraser;
  private final Audit audit;
  private final Search search;
  private final Replays replays;

  Admin(Pump pump, Scheduler scheduler, EngineSettings settings, Eraser eraser) {
    this(pump, scheduler, settings, eraser, Audit.APPLICATION);
  }

  private Admin(
      Pump pump, Scheduler scheduler, EngineSettings settings, Eraser eraser, Audit audit) {
    this.pump = pump;
    this.session = pump.session;
    this.requests = pump.requests;
    this.scheduler = scheduler;
    this.settings = settings;
    this.eraser = eraser;
    this.audit = audit;
    this.search = new Search(pump);
    this.replays = new Replays(pump, search, scheduler);
  }

  static Entry entry(Session session, String name) {
    List<Entry> entries = session.consumers().all();
    return Registry.find(entries, name)
        .orElseThrow(
            () ->
                new UnknownConsumer(
                    "There is no consumer '%s'. The consumers are %s."
                        .formatted(name, entries.stream().map(Entry::name).sorted().toList())));
  }

  @Override
  public OutboxAdmin as(@Nullable String operator) {
    return new Admin(pump, scheduler, settings, eraser, Audit.of(operator));
  }

  @Override
  public List<ConsumerStatus> status() {
    return search.entries().stream().map(entry -> requests.call(() -> statusOf(entry))).toList();
  }

  @Override
  public ConsumerStatus status(String consumer) {
    return with(consumer, this::statusOf);
  }

  private ConsumerStatus statusOf(Entry entry) {
    return Statuses.of(session, entry, pump.tail.end().position());
  }

  @Override
  public LogStatus log() {
    LogStore.Head head = requests.call(pump.tail::head);
    long published = head.end().position();
    return new LogStatus(published, published - head.floor().position());
  }

  @Override
  public EventPage find(EventSearch which, int limit) {
    return search.find(which, checked(limit));
  }

  @Override
  public List<FailedEvent> find(Failures which, int limit) {
    int most = checked(limit);
    return with(which.consumer(), entry -> session.search().failures(entry.id(), which, most));
  }

  @Override
  public Optional<EventReport> event(long position) {
    return search.report(position);
  }

  @Override
  public List<FailureCause> causes(String consumer) {
    return with(consumer, entry -> Statuses.causes(session, entry, CAUSES));
  }

  private static int checked(int limit) {
    if (limit < 1 || limit > LogStore.PAGE) {
      throw new IllegalArgumentException(
          "The limit is %s. Ask for 1 to %s events, and page on with upTo."
              .formatted(limit, LogStore.PAGE));
    }
    return limit;
  }

  @Override
  public void pause(String consumer) {
    change("pause", consumer, id -> session.consumers().setPaused(id, true));
  }

  @Override
  public void resume(String consumer) {
    change("resume", consumer, id -> session.consumers().setPaused(id, false));
  }

  @Override
  public boolean retry(String consumer, long position) {
    return changeOne("retry", consumer, position, session.repairs()::retry);
  }

  @Override
  public boolean discard(String consumer, long position) {
    return changeOne("discard", consumer, position, session.repairs()::discard);
  }

  private boolean changeOne(
      String verb, String consumer, long position, BiFunction<Long, Long, Boolean> change) {
    return audit.record(
        "%s position %s of consumer '%s'".formatted(verb, position, consumer),
        () -> changing(consumer, entry -> change.apply(entry.id(), position)),
        done -> done ? "done" : "it has no such failed event");
  }

  @Override
  public long retry(Failures which) {
    return changeAll("retry", which, session.repairs()::retry);
  }

  @Override
  public long discard(Failures which) {
    return changeAll("discard", which, session.repairs()::discard);
  }

  /** Goes down the positions, and so never meets an event that died because this let it start. */
  private long changeAll(
      String verb, Failures which, BiFunction<Long, Failures, List<Long>> batch) {
    return audit.record(
        "%s the %s events of consumer '%s'%s"
            .formatted(
                verb,
                which.dead() ? "dead" : "retrying",
                which.consumer(),
                which.cause() == null ? "" : " with cause " + which.cause()),
        () -> {
          long count = 0;
          for (long upTo = which.upTo(); upTo > 0; ) {
            Failures rest = which.upTo(upTo);
            List<Long> done = changing(which.consumer(), entry -> batch.apply(entry.id(), rest));
            count += done.size();
            upTo = done.size() < LogStore.PAGE ? 0 : Collections.min(done) - 1;
          }
          return count;
        },
        Admin::events);
  }

  @Override
  public long positionAt(Instant time) {
    return requests.call(
        () -> {
          long floor = pump.tail.head().floor().position();
          long first = search.firstFrom(time);
          return floor > 0 && first == floor + 1 ? floor : first;
        });
  }

  @Override
  public Replay previewReplay(String consumer, long from) {
    return replays.preview(with(consumer, Function.identity()), from);
  }

  @Override
  public Replay replay(String consumer, long from) {
    return audit.record(
        "replay consumer '%s' from position %s".formatted(consumer, from),
        () -> replays.replay(with(consumer, Function.identity()), from),
        replay -> events(replay.events()) + " from position " + replay.from());
  }

  /** The key stays out of the log, as it may be what has to go. */
  @Override
  public long erase(EventSearch which) {
    return audit.record(
        which.id() == null ? "erase the events of a key" : "erase event '" + which.id() + "'",
        () -> eraser.erase(which),
        Admin::events);
  }

  private static String events(long count) {
    return count + (count == 1 ? " event" : " events");
  }

  @Override
  public void narrow(String consumer) {
    change(
        "narrow",
        consumer,
        id -> {
          Optional<LiveConsumer> live = pump.registry.named(consumer);
          if (live.isEmpty()) {
            throw new IllegalStateException(
                "This node does not have consumer '"
                    + consumer
                    + "'. Narrow it on a node that has its current version.");
          }
          session.consumers().setInterest(id, live.get().registration.interest());
        });
  }

  @Override
  public void remove(String consumer) {
    change(
        "remove",
        consumer,
        id -> {
          if (pump.registry.named(consumer).isPresent() || !session.consumers().remove(id)) {
            throw new IllegalStateException(
                "A live node still has consumer '"
                    + consumer
                    + "'. Undeploy or unsubscribe it everywhere first.");
          }
        });
  }

  @Override
  public void migrate() {
    pump.askToMigrate();
    audit.record("migrate the schema", () -> requests.run(() -> session.prepare(true)));
  }

  @Override
  public boolean awaitIdle(Duration timeout) {
    return new Idleness(pump, scheduler).await(timeout);
  }

  private <T> T with(String consumer, Function<Entry, T> work) {
    return requests.call(() -> work.apply(entry(session, consumer)));
  }

  private <T> T changing(String consumer, Function<Entry, T> work) {
    return with(
        consumer,
        entry -> {
          pump.tail.markStale();
          return work.apply(entry);
        });
  }

  private void change(String verb, String consumer, LongConsumer work) {
    audit.record(
        "%s consumer '%s'".formatted(verb, consumer),
        () ->
            changing(
                consumer,
                entry -> {
                  work.accept(entry.id());
                  return true;
                }));
  }
}

package io.outboxee.internal.engine.admin;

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
import io.outboxee.spi.Mark;
import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.spi.store.ConsumerStore.Entry;
import io.outboxee.spi.store.Interest;
import io.outboxee.spi.store.LogStore;
import io.outboxee.spi.store.OperatorSession;
import io.outboxee.spi.store.RepairStore;
import io.outboxee.support.Audit;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The {@link OutboxAdmin}. It runs on the caller's thread, and cuts what takes long into requests,
 * so that other callers get their turns in between.
 */
final class Admin implements OutboxAdmin {

  private static final int CAUSES = 50;

  /** How long a call waits for this node's delivery loop before it goes on without it. */
  private static final Duration PATIENCE = Duration.ofSeconds(1);

  private final RequestLoop glances;
  private final RequestLoop actions;
  private final Leftovers leftovers;
  private final Eraser eraser;
  private final Operations.Node node;
  private final Scheduler scheduler;
  private final Audit audit;
  private final Search search;
  private final Replays replays;

  Admin(
      RequestLoop glances,
      RequestLoop actions,
      Leftovers leftovers,
      Eraser eraser,
      Operations.Node node,
      Scheduler scheduler,
      Audit audit) {
    this.glances = glances;
    this.actions = actions;
    this.leftovers = leftovers;
    this.eraser = eraser;
    this.node = node;
    this.scheduler = scheduler;
    this.audit = audit;
    this.search = new Search(actions);
    this.replays = new Replays(actions, search, scheduler);
  }

  @Override
  public OutboxAdmin as(@Nullable String operator) {
    return new Admin(glances, actions, leftovers, eraser, node, scheduler, Audit.of(operator));
  }

  @Override
  public List<ConsumerStatus> status() {
    catchUp();
    return glances.call(Search::entries).stream()
        .map(entry -> glances.call(session -> Statuses.of(session, entry)))
        .toList();
  }

  @Override
  public ConsumerStatus status(String consumer) {
    return with(glances, consumer, Statuses::of);
  }

  @Override
  public LogStatus log() {
    catchUp();
    LogStore.Head head = glances.call(session -> session.log().head(Mark.START));
    long published = head.end().position();
    return new LogStatus(published, published - head.floor().position());
  }

  @Override
  public EventPage find(EventSearch which, int limit) {
    int most = checked(limit);
    catchUp();
    return search.find(which, most);
  }

  @Override
  public List<FailedEvent> find(Failures which, int limit) {
    int most = checked(limit);
    return with(
        actions,
        which.consumer(),
        (session, entry) -> session.search().failures(entry.id(), which, most));
  }

  @Override
  public Optional<EventReport> event(long position) {
    catchUp();
    return search.report(position);
  }

  @Override
  public List<FailureCause> causes(String consumer) {
    return with(actions, consumer, (session, entry) -> Statuses.causes(session, entry, CAUSES));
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
    change("pause", consumer, id -> repair(repairs -> repairs.setPaused(id, true)));
  }

  @Override
  public void resume(String consumer) {
    change("resume", consumer, id -> repair(repairs -> repairs.setPaused(id, false)));
  }

  @Override
  public boolean retry(String consumer, long position) {
    return changeOne("retry", consumer, position, RepairStore::retry);
  }

  @Override
  public boolean discard(String consumer, long position) {
    return changeOne("discard", consumer, position, RepairStore::discard);
  }

  private boolean changeOne(String verb, String consumer, long position, EventChange change) {
    return audit.record(
        "%s position %s of consumer '%s'".formatted(verb, position, consumer),
        () ->
            changing(
                consumer,
                entry ->
                    actions.call(session -> change.apply(session.repairs(), entry.id(), position))),
        done -> done ? "done" : "it has no such failed event");
  }

  @Override
  public long retry(Failures which) {
    return changeAll("retry", which, RepairStore::retry);
  }

  @Override
  public long discard(Failures which) {
    return changeAll("discard", which, RepairStore::discard);
  }

  private long changeAll(String verb, Failures which, BatchChange change) {
    return audit.record(
        "%s the %s events of consumer '%s'%s"
            .formatted(
                verb,
                which.dead() ? "dead" : "retrying",
                which.consumer(),
                which.cause() == null ? "" : " with cause " + which.cause()),
        () -> changing(which.consumer(), entry -> changeInBatches(entry.id(), which, change)),
        Admin::events);
  }

  /**
   * Works from the newest event down. Repairing an event lets later ones with its key start, and so
   * any of those that fails is above the positions that are still to come.
   */
  private long changeInBatches(long consumer, Failures which, BatchChange change) {
    long count = 0;
    for (long upTo = which.upTo(); upTo > 0; ) {
      Failures rest = which.upTo(upTo);
      List<Long> done = actions.call(session -> change.apply(session.repairs(), consumer, rest));
      count += done.size();
      upTo = done.isEmpty() ? 0 : Collections.min(done) - 1;
    }
    return count;
  }

  @Override
  public long positionAt(Instant time) {
    catchUp();
    long first = search.firstFrom(time);
    long floor = search.floor().position();
    return floor > 0 && first <= floor + 1 ? floor : first;
  }

  @Override
  public Replay previewReplay(String consumer, long from) {
    return replays.preview(entry(consumer), from);
  }

  @Override
  public Replay replay(String consumer, long from) {
    return audit.record(
        "replay consumer '%s' from position %s".formatted(consumer, from),
        () -> changing(consumer, entry -> replays.replay(entry, from)),
        replay -> events(replay.events()) + " from position " + replay.from());
  }

  /** The audit log does not name the key, because the key itself may be personal data. */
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
          Interest own =
              node.interestOf(consumer)
                  .orElseThrow(
                      () ->
                          new IllegalStateException(
                              "This node does not have consumer '"
                                  + consumer
                                  + "'. Narrow it on a node that has its current version."));
          repair(repairs -> repairs.setInterest(id, own));
        });
  }

  @Override
  public void remove(String consumer) {
    change(
        "remove",
        consumer,
        id -> {
          if (node.interestOf(consumer).isPresent()
              || !actions.call(session -> session.consumers().remove(id))) {
            throw new IllegalStateException(
                "A live node still has consumer '"
                    + consumer
                    + "'. Undeploy or unsubscribe it everywhere first.");
          }
          leftovers.deleteAllOn(actions);
        });
  }

  @Override
  public void migrate() {
    audit.record(
        "migrate the schema",
        () -> {
          node.awaitMigrated();
          actions.execute(session -> session.prepare(true));
        });
  }

  @Override
  public boolean awaitIdle(Duration timeout) {
    return new Idleness(glances, node, scheduler).await(timeout);
  }

  /**
   * Lets this node sequence what the caller has just published, so that the caller finds it. If the
   * delivery loop is stuck, the call goes on without that: operators are needed most at such times.
   */
  private void catchUp() {
    node.awaitPrepared();
    node.catchUp(PATIENCE);
  }

  private Entry entry(String consumer) {
    return with(actions, consumer, (session, entry) -> entry);
  }

  private <T> T with(
      RequestLoop loop, String consumer, BiFunction<OperatorSession, Entry, T> work) {
    catchUp();
    return loop.call(
        session -> work.apply(session, Entry.named(session.consumers().all(), consumer)));
  }

  private void repair(Consumer<RepairStore> work) {
    actions.execute(session -> work.accept(session.repairs()));
  }

  /** Makes a change, and tells this node of it. The database's signals reach only the others. */
  private <T> T changing(String consumer, Function<Entry, T> work) {
    T result = work.apply(entry(consumer));
    node.catchUp(PATIENCE);
    return result;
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

  private interface EventChange {
    boolean apply(RepairStore repairs, long consumer, long position);
  }

  private interface BatchChange {
    List<Long> apply(RepairStore repairs, long consumer, Failures which);
  }
}

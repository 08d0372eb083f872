package io.outboxee.internal.engine;

import io.outboxee.internal.consumer.ConsumerSpec;
import io.outboxee.internal.engine.cluster.Cluster;
import io.outboxee.internal.engine.delivery.Dispatcher;
import io.outboxee.internal.engine.delivery.Window;
import io.outboxee.internal.engine.log.Log;
import io.outboxee.internal.engine.loop.Alarm;
import io.outboxee.internal.engine.loop.Outage;
import io.outboxee.internal.engine.loop.Requests;
import io.outboxee.internal.engine.progress.Progress;
import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.spi.store.ConsumerStore.Entry;
import io.outboxee.spi.store.Session;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * The loop on the first connection, which steps the engine's parts in turn. Each step does a
 * bounded amount of whatever is due. A step that fails is simply run again, so every part must be
 * able to repeat what it was doing.
 */
final class Pump implements Scheduler.Step {

  private static final long RETRY_MILLIS = 500;
  private static final int TRIES_TO_STOP = 10;

  /** The longest pause, which bounds how late a time-out or a refused worker is noticed. */
  private static final long TICK_MILLIS = 100;

  private final Session session;
  private final Scheduler scheduler;
  private final Log log;
  private final Cluster cluster;
  private final Dispatcher dispatcher;
  private final Progress progress;
  private final Requests requests;
  private final List<ConsumerSpec> deployed;
  private final Outage outage = new Outage("use its database");
  private final CompletableFuture<Boolean> drained = new CompletableFuture<>();
  private long retryAt;
  private int failuresWhileStopping;
  private long revision = -1;
  private long erasures = -1;
  private volatile long workedAt;
  private volatile boolean migrate;
  private volatile boolean prepared;
  private volatile boolean delivering;
  private volatile boolean stopping;

  Pump(
      Session session,
      Scheduler scheduler,
      Log log,
      Cluster cluster,
      Dispatcher dispatcher,
      Requests requests,
      List<ConsumerSpec> deployed,
      boolean migrate) {
    this.session = session;
    this.scheduler = scheduler;
    this.log = log;
    this.cluster = cluster;
    this.dispatcher = dispatcher;
    this.progress =
        new Progress(session.cursors(), session.parked(), log.tail(), dispatcher, scheduler);
    this.requests = requests;
    this.deployed = deployed;
    this.migrate = migrate;
  }

  /** Whether the schema is good and the deployed consumers are registered. */
  boolean isPrepared() {
    return prepared;
  }

  /** Lets the next preparation migrate, whatever the settings say. */
  void askToMigrate() {
    migrate = true;
  }

  /** When a step last ran to its end. */
  long workedAt() {
    return workedAt;
  }

  /** Lets the next step join the cluster. */
  void deliver() {
    delivering = true;
  }

  /** Has the next steps hand everything over. The result is done when that is, or cannot be. */
  CompletableFuture<?> drain() {
    stopping = true;
    return drained;
  }

  @Override
  public long run() {
    var alarm = new Alarm();
    long now = scheduler.now();
    alarm.at(now + TICK_MILLIS);
    dispatcher.supervise(now, alarm);
    if (stopping) {
      cluster.retireAll();
    }
    if (now >= retryAt) {
      try {
        step(now, alarm);
        outage.over(now);
        workedAt = scheduler.now();
      } catch (RuntimeException e) {
        fail(e);
      }
    }
    dispatcher.recruit();
    return alarm.millisFrom(scheduler.now());
  }

  private void step(long now, Alarm alarm) {
    if (requests.admit()) {
      log.tail().markStale();
    }
    prepare();
    progress.resume();
    log.advance(now, alarm);
    startOverIfDiverged();
    cluster.step(delivering, now, alarm);
    startOverIfDiverged();
    Map<Window, Entry> consumers = cluster.consumers();
    followErasures(consumers.keySet());
    progress.feed(consumers, now, alarm);
    log.tellFollowers(now, alarm);
    progress.save(consumers.keySet(), alarm);
    if (requests.serve()) {
      alarm.at(now);
    }
    if (stopping && cluster.consumers().isEmpty()) {
      cluster.leave();
      drained.complete(true);
    }
    log.trim(now, alarm);
  }

  private void prepare() {
    if (!prepared) {
      session.prepare(migrate);
      cluster.add(deployed, false);
      prepared = true;
    }
  }

  private void startOverIfDiverged() {
    if (log.takeDiverged()) {
      cluster.startOver();
    }
  }

  /**
   * When any node has erased events, this one drops all that it holds in memory. They are read
   * again from the store, which by now has only tombstones of the erased.
   */
  private void followErasures(Set<Window> windows) {
    long current = log.tail().head().revision();
    if (revision != current) {
      long stored = session.log().erasures();
      if (stored != erasures) {
        log.forget();
        windows.forEach(dispatcher::spillAll);
      }
      erasures = stored;
      revision = current;
    }
  }

  private void fail(RuntimeException cause) {
    outage.failed(cause, scheduler.now());
    requests.failAdmitted(cause);
    cluster.invalidate();
    retryAt = scheduler.now() + RETRY_MILLIS;
    if (stopping
        && dispatcher.isIdle()
        && (!prepared || ++failuresWhileStopping >= TRIES_TO_STOP)) {
      drained.complete(false);
    }
  }

  @Override
  public Optional<Session> session() {
    return Optional.of(session);
  }

  @Override
  public void close() {
    requests.close();
    session.close();
  }
}

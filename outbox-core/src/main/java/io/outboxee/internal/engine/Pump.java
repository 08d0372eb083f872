package io.outboxee.internal.engine;

import io.outboxee.internal.consumer.ConsumerSpec;
import io.outboxee.spi.runtime.Monitor;
import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.spi.store.Session;
import io.outboxee.spi.store.Store;
import io.outboxee.support.EngineSettings;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * The loop on the first connection, which does all the engine's work with the store but for the
 * heartbeat. Each step does a bounded amount of whatever is due. A step that fails is simply run
 * again, so every part must be able to repeat what it was doing.
 */
final class Pump implements Scheduler.Step {

  private static final long RETRY_MILLIS = 500;
  private static final int TRIES_TO_STOP = 10;

  /** The longest pause, which bounds how late a time-out or a refused worker is noticed. */
  private static final long TICK_MILLIS = 100;

  final Session session;
  final Tail tail;
  final Sequencer sequencer;
  final Dispatcher dispatcher;
  final Registry registry;
  final Membership membership;
  final Checkpoints checkpoints;
  final Requests requests;
  final Followers followers;

  private final Scheduler scheduler;
  private final EngineSettings settings;
  private final List<LiveConsumer> deployed;
  private final Runnable wake;
  private final Feeder feeder;
  private final Retainer retainer;
  private final Erasures erasures;
  private final Outage outage = new Outage("use its database");
  private final CompletableFuture<Boolean> drained = new CompletableFuture<>();
  private final Setback sequencing = new Setback();
  private volatile long workedAt;
  private long retryAt;
  private int failuresWhileStopping;
  private volatile boolean migrateAsked;
  private volatile boolean prepared;
  private volatile boolean delivering;
  private volatile boolean stopping;

  Pump(
      Store store,
      EngineSettings settings,
      Scheduler scheduler,
      String nodeName,
      List<ConsumerSpec> consumers,
      Monitor monitor,
      Runnable wake) {
    this.scheduler = scheduler;
    this.settings = settings;
    this.wake = wake;
    deployed = consumers.stream().map(spec -> new LiveConsumer(spec, scheduler.random())).toList();
    session = store.session();
    tail = new Tail(session.log());
    sequencer = new Sequencer(session.log(), tail, scheduler, settings.dedupWindow());
    dispatcher = new Dispatcher(store, scheduler, settings, monitor, wake);
    registry = new Registry(session.consumers(), tail, dispatcher, settings.workers());
    membership = new Membership(session, scheduler, settings, nodeName, tail, registry, dispatcher);
    checkpoints = new Checkpoints(session.cursors(), tail, dispatcher, settings.lease());
    requests = new Requests(scheduler, wake);
    followers = new Followers(tail);
    feeder = new Feeder(session.parked(), tail, dispatcher, scheduler);
    erasures = new Erasures(session.log(), tail, followers, dispatcher);
    retainer = new Retainer(session.log(), tail, settings);
  }

  void wake() {
    wake.run();
  }

  /** Whether the schema is good and the deployed consumers are registered. */
  boolean isPrepared() {
    return prepared;
  }

  /** Lets the next preparation migrate, whatever the settings say. */
  void askToMigrate() {
    migrateAsked = true;
  }

  /** When a step last ran to its end. */
  long workedAt() {
    return workedAt;
  }

  void deliver() {
    delivering = true;
    wake();
  }

  /** Begins to hand everything over. The result is done when that is, or cannot be. */
  CompletableFuture<?> drain() {
    stopping = true;
    wake();
    return drained;
  }

  @Override
  public long run() {
    var alarm = new Alarm();
    long now = scheduler.now();
    alarm.at(now + TICK_MILLIS);
    dispatcher.timeOut(now, alarm);
    if (stopping) {
      registry.consumers().forEach(this::retire);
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
      tail.markStale();
    }
    prepare();
    checkpoints.resume();
    sequencing.attempt(now, scheduler, () -> sequencer.step(now, alarm));
    tail.poll(now, alarm);
    startOverIfDiverged();
    membership.step(delivering, now, alarm);
    startOverIfDiverged();
    erasures.step(registry.consumers());
    feeder.step(registry.consumers(), now, alarm);
    followers.step(now, alarm);
    checkpoints.step(registry.consumers(), now, alarm);
    requests.serve(alarm);
    if (stopping && registry.consumers().isEmpty()) {
      membership.leave();
      drained.complete(true);
    }
    retainer.step(now, alarm);
  }

  private void prepare() {
    if (!prepared) {
      session.prepare(settings.migrate() || migrateAsked);
      registry.add(deployed);
      prepared = true;
    }
  }

  private void startOverIfDiverged() {
    if (tail.takeDiverged()) {
      followers.reset();
      membership.startOver();
    }
  }

  /** No call of the consumer starts from now on, even if the database is away. */
  void retire(LiveConsumer consumer) {
    consumer.retiring = true;
    synchronized (dispatcher) {
      consumer
          .window
          .partitions
          .values()
          .forEach(partition -> consumer.window.halt(partition, true));
    }
  }

  private void fail(RuntimeException cause) {
    outage.failed(cause, scheduler.now());
    requests.failAdmitted(cause);
    registry.invalidate();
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

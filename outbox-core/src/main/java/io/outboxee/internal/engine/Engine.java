package io.outboxee.internal.engine;

import static java.util.Objects.requireNonNull;

import io.outboxee.OutboxAdmin;
import io.outboxee.internal.consumer.ConsumerSpec;
import io.outboxee.internal.engine.admin.Operations;
import io.outboxee.internal.engine.cluster.Cluster;
import io.outboxee.internal.engine.delivery.Dispatcher;
import io.outboxee.internal.engine.log.Log;
import io.outboxee.internal.engine.loop.Requests;
import io.outboxee.spi.EventLog;
import io.outboxee.spi.KeptMessage;
import io.outboxee.spi.Staged;
import io.outboxee.spi.runtime.Monitor;
import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.spi.store.Interest;
import io.outboxee.spi.store.SchemaStore;
import io.outboxee.spi.store.Session;
import io.outboxee.spi.store.Store;
import io.outboxee.spi.store.StoreException;
import io.outboxee.support.EngineSettings;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One node of an outbox. It starts when it is first used, and runs two loops, the {@link Pump} and
 * the {@link Heartbeat}, and workers that call consumers. Safe on any thread.
 */
public final class Engine {

  private static final Logger LOG = System.getLogger(Engine.class.getName());

  /** How long a stop waits for running calls; servers and orchestrators allow about 30 seconds. */
  private static final Duration GRACE = Duration.ofSeconds(20);

  private static final Duration GRACE_AFTER_INTERRUPT = Duration.ofSeconds(3);

  private final Store store;
  private final Scheduler scheduler;
  private final Requests requests;
  private final Log log;
  private final Dispatcher dispatcher;
  private final Cluster cluster;
  private final Pump pump;
  private final Heartbeat heartbeat;
  private final Operations operations;
  private final EventLog reader;
  private final SchemaStore schemas;
  private final Runnable afterCommit = this::committed;
  private volatile Scheduler.@Nullable Loop pumpLoop;
  private Scheduler.@Nullable Loop heartbeatLoop;
  private boolean stopped;

  /** An engine for these deployed consumers. Nothing runs yet. */
  public Engine(
      Store store,
      EngineSettings settings,
      Scheduler scheduler,
      String nodeName,
      List<ConsumerSpec> consumers) {
    this(store, settings, scheduler, nodeName, consumers, Monitor.NONE);
  }

  /** The same, reporting to a monitor. */
  public Engine(
      Store store,
      EngineSettings settings,
      Scheduler scheduler,
      String nodeName,
      List<ConsumerSpec> consumers,
      Monitor monitor) {
    this.store = store;
    this.scheduler = scheduler;
    Session session = store.session();
    requests = new Requests(scheduler, this::wake);
    log = new Log(session.log(), scheduler, settings);
    dispatcher = new Dispatcher(store, scheduler, settings, monitor, this::wake);
    cluster = new Cluster(session, log.tail(), dispatcher, scheduler, settings, monitor, nodeName);
    pump =
        new Pump(
            session, scheduler, log, cluster, dispatcher, requests, consumers, settings.migrate());
    heartbeat =
        new Heartbeat(
            store.session(), scheduler, settings.lease(), pump, cluster, log.tail(), this::wake);
    operations = new Operations(store, scheduler, settings.dedupWindow(), new OperatorsView());
    schemas = new SchemaRequests(requests, session);
    reader = new LogReader(session, requests, log, this::stage, this::wake);
  }

  /**
   * Prepares the schema and registers the consumers. If the database is away, that is left for when
   * it is back.
   *
   * @throws IllegalStateException if the schema or a consumer is refused
   */
  public void start() {
    try {
      awaitPrepared();
    } catch (StoreException e) {
      LOG.log(Level.DEBUG, "The pump has logged this, and keeps trying", e);
    }
  }

  /** Starts, and lets consumers run. */
  public void deliver() {
    start();
    pump.deliver();
    wake();
  }

  /** Adds an event to the caller's transaction, once this node's consumers are registered. */
  public void stage(Staged event) {
    awaitPrepared();
    store.stage(event, afterCommit);
  }

  /** Adds a consumer, which gets every event committed after this returns. */
  public void deploy(ConsumerSpec spec) {
    requests.run(() -> cluster.add(List.of(spec), false));
  }

  /** The same for one that can be unsubscribed. */
  public void subscribe(ConsumerSpec spec) {
    requests.run(() -> cluster.add(List.of(spec), true));
  }

  /** Stops a subscription, and tells whether there was one. No call of it starts afterwards. */
  public boolean unsubscribe(String name) {
    return requests.call(() -> cluster.unsubscribe(name));
  }

  /** Whether the schema is good and the deployed consumers are registered. It does not wait. */
  public boolean isPrepared() {
    return pump.isPrepared();
  }

  /** Has erasures look into kept messages too. */
  public void eraseWith(List<KeptMessage.Reader> readers) {
    operations.eraseWith(readers);
  }

  /** The operator's view. */
  public OutboxAdmin admin() {
    return operations.admin();
  }

  /** The schema registry's view. */
  public SchemaStore schemas() {
    return schemas;
  }

  /** The streams' view. */
  public EventLog log() {
    return reader;
  }

  /** Lets running calls end, saves the cursors, leaves the cluster and ends the loops. */
  public void stop() {
    Scheduler.Loop second;
    synchronized (this) {
      second = stopped ? null : heartbeatLoop;
      stopped = true;
      if (pumpLoop == null) {
        requests.close();
        operations.stop();
      }
    }
    if (second == null) {
      return;
    }
    CompletableFuture<?> drained = pump.drain();
    wake();
    scheduler.await(drained, GRACE);
    if (!drained.isDone()) {
      dispatcher.breakOffAll();
      wake();
      scheduler.await(drained, GRACE_AFTER_INTERRUPT);
    }
    operations.stop();
    second.stop();
    requireNonNull(pumpLoop).stop();
  }

  private void awaitPrepared() {
    if (!pump.isPrepared()) {
      requests.run(() -> {});
    }
  }

  private void committed() {
    if (log.committed()) {
      wake();
    }
  }

  private void wake() {
    Scheduler.Loop loop = pumpLoop;
    if (loop == null) {
      loop = launch();
    }
    if (loop != null) {
      loop.wake();
    }
  }

  private synchronized Scheduler.@Nullable Loop launch() {
    if (pumpLoop == null && !stopped) {
      pumpLoop = scheduler.loop("outbox-pump", pump);
      heartbeatLoop = scheduler.loop("outbox-heartbeat", heartbeat);
      operations.start();
    }
    return pumpLoop;
  }

  /** Answers the operators' few questions with requests to the pump, each of them short. */
  private final class OperatorsView implements Operations.Node {

    @Override
    public void awaitPrepared() {
      Engine.this.awaitPrepared();
    }

    @Override
    public void awaitMigrated() {
      pump.askToMigrate();
      awaitPrepared();
    }

    @Override
    public boolean catchUp(Duration patience) {
      CompletableFuture<Boolean> served = requests.submit(() -> true);
      scheduler.await(served, patience);
      return served.isDone() && !served.isCompletedExceptionally();
    }

    @Override
    public boolean drain() {
      return requests.call(
          () -> {
            dispatcher.hurryCheckpoints();
            return log.isDrained();
          });
    }

    @Override
    public Set<Long> running() {
      return requests.call(cluster::running);
    }

    @Override
    public Optional<Interest> interestOf(String consumer) {
      return requests.call(() -> cluster.interestOf(consumer));
    }
  }
}

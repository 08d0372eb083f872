package io.outboxee.node;

import io.outboxee.Outbox;
import io.outboxee.OutboxAdmin;
import io.outboxee.Subscriptions;
import io.outboxee.internal.consumer.ConsumerSettings;
import io.outboxee.internal.engine.Engine;
import io.outboxee.internal.event.Catalog;
import io.outboxee.internal.event.Declaration;
import io.outboxee.internal.event.Events;
import io.outboxee.internal.event.Plugins;
import io.outboxee.internal.jsonb.JsonbCodec;
import io.outboxee.spi.EventLog;
import io.outboxee.spi.Inbox;
import io.outboxee.spi.PayloadFormat;
import io.outboxee.spi.Settings;
import io.outboxee.spi.Staged;
import io.outboxee.spi.runtime.Beans;
import io.outboxee.spi.runtime.Discovery;
import io.outboxee.spi.runtime.DurableMethod;
import io.outboxee.spi.runtime.OutboxRuntime;
import io.outboxee.spi.store.SchemaStore;
import io.outboxee.spi.store.Store;
import io.outboxee.support.EngineSettings;
import io.outboxee.support.Limits;
import io.outboxee.support.Once;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The library in one application. Every runtime gets its outbox from here. Safe on any thread.
 *
 * <p>A node comes to life in three steps:
 *
 * <ol>
 *   <li>The constructor checks the settings, the event classes and the consumers, with no database.
 *       It reports mistakes to {@link Settings#refuse}, so that the runtime can show them all at
 *       once, with its own.
 *   <li>The first use puts the engine together. That may come before the application has finished
 *       starting, as when a bean publishes while it is created.
 *   <li>{@link #start} lets consumers run.
 * </ol>
 */
public final class Node {

  private final String name;
  private final OutboxRuntime runtime;
  private final Settings settings;
  private final EngineSettings engineSettings;
  private final Catalog catalog = new Catalog();
  private final List<Declaration> declared;
  private final Plugins plugins;
  private final Once<Parts> parts = new Once<>(this::assemble);
  private final AtomicBoolean stopped = new AtomicBoolean();

  /**
   * Checks the application.
   *
   * @param name what operators see. It need not be unique: leases go by a random id
   */
  public Node(String name, OutboxRuntime runtime) {
    this.name = name;
    this.runtime = runtime;
    settings = runtime.settings();
    Discovery discovery = runtime.discovery();
    discovery.loaders().forEach(catalog::search);
    for (Class<?> type : discovery.eventClasses()) {
      try {
        catalog.add(type);
      } catch (IllegalArgumentException e) {
        settings.refuse(String.valueOf(e.getMessage()));
      }
    }
    declared = Declaration.of(discovery.methods(), catalog, settings);
    plugins = new Plugins(runtime.beans().plugins(), catalog, settings);
    engineSettings = EngineSettings.read(settings);
    // These are read again when they are needed, but a wrong value must be reported with the rest.
    ConsumerSettings.read(settings);
    Limits.maxPayload(settings);
  }

  /** Whether one of the discovered methods takes events of this class, on some topic. */
  public boolean observes(Class<?> type) {
    return declared.stream().anyMatch(consumer -> consumer.observes(type));
  }

  /** Makes an outbox for the application to publish to. */
  public Outbox outbox() {
    return outbox(staged -> {});
  }

  /** The same, with a listener that sees each event once it is in the caller's transaction. */
  public Outbox outbox(Consumer<Staged> listener) {
    Parts made = parts.get();
    return new StoreOutbox(made.events().outbox(made.stage().andThen(listener)), made.store());
  }

  /** Takes events from other applications. */
  public Inbox inbox() {
    return parts.get().inbox();
  }

  /** Adds and removes consumers that are not methods. */
  public Subscriptions subscriptions() {
    return parts.get().subscriptions();
  }

  /** The operator's view. */
  public OutboxAdmin admin() {
    return engine().admin();
  }

  /** The log, as streams read it. */
  public EventLog log() {
    return engine().log();
  }

  /** The stored JSON Schemas. */
  public SchemaStore schemas() {
    return engine().schemas();
  }

  /** Writes and reads JSON as payloads are. */
  public PayloadFormat format() {
    return parts.get().events().format();
  }

  /** Whether it has come far enough to publish. Asking starts nothing. */
  public boolean isPrepared() {
    return parts.ifMade().filter(made -> made.engine().isPrepared()).isPresent();
  }

  /**
   * Starts the plugins, and lets consumers run. If it throws, the runtime must {@link #stop} the
   * node and fail the application's start.
   *
   * @param threads makes the threads of plugins
   * @param context runs a task on the calling thread, in the application's context
   * @throws IllegalArgumentException with the mistakes that the runtime has not yet reported
   */
  public void start(ThreadFactory threads, Executor context) {
    settings.check();
    plugins.start(inbox(), threads, context);
    engine().deliver();
  }

  /**
   * Adds consumers that were found after the node was created.
   *
   * @throws IllegalArgumentException with every mistake in them
   */
  public void deploy(List<DurableMethod> methods) {
    parts.get().events().consumersOf(methods).forEach(engine()::deploy);
  }

  /**
   * Lets running calls end, and stops the engine and then the plugins.
   *
   * @return false if the node was never used, or has been stopped before
   */
  public boolean stop() {
    Optional<Parts> used = parts.ifMade();
    if (used.isEmpty() || stopped.getAndSet(true)) {
      return false;
    }
    used.get().engine().stop();
    plugins.stop();
    return true;
  }

  /** Its name and its consumers, for the line that a runtime logs at the start. */
  @Override
  public String toString() {
    return "%s with the consumers %s%s"
        .formatted(
            name,
            consumers().map(Declaration::name).toList(),
            engineSettings.workers() ? "" : ", which other nodes run");
  }

  private Stream<Declaration> consumers() {
    return Stream.concat(declared.stream(), plugins.consumers().stream());
  }

  private Engine engine() {
    return parts.get().engine();
  }

  private Parts assemble() {
    Beans beans = runtime.beans();
    Events events =
        new Events(
            catalog,
            settings,
            new JsonbCodec(beans.jsonb().orElseGet(JsonbCodec::defaultJsonb)),
            beans.codec().orElse(null),
            beans.propagators(),
            beans.validators());
    Store store = runtime.store();
    settings.check();

    Engine engine =
        new Engine(
            store,
            engineSettings,
            runtime.scheduler(),
            name,
            consumers().map(events::consumer).toList(),
            runtime.monitor());
    Consumer<Staged> stage = runtime.monitored(engine::stage);
    Inbox inbox = events.inbox(store, stage);
    engine.eraseWith(plugins.keptMessages(inbox));
    return new Parts(engine, events, store, stage, inbox, events.subscriptions(engine));
  }

  private record Parts(
      Engine engine,
      Events events,
      Store store,
      Consumer<Staged> stage,
      Inbox inbox,
      Subscriptions subscriptions) {}

  /** Publishes through the checks of an event, and flushes straight to the store. */
  private record StoreOutbox(Outbox publisher, Store store) implements Outbox {

    @Override
    public String publish(Object event) {
      return publisher.publish(event);
    }

    @Override
    public void flush() {
      store.flush();
    }
  }
}

package io.outboxee.cdi.internal;

import io.outboxee.ContextPropagator;
import io.outboxee.Outbox;
import io.outboxee.PayloadCodec;
import io.outboxee.PublishValidator;
import io.outboxee.Subscriptions;
import io.outboxee.cdi.internal.telemetry.Telemetry;
import io.outboxee.cdi.internal.telemetry.TelemetrySettings;
import io.outboxee.internal.consumer.ConsumerSettings;
import io.outboxee.internal.engine.Engine;
import io.outboxee.internal.event.Catalog;
import io.outboxee.internal.event.Declaration;
import io.outboxee.internal.event.Events;
import io.outboxee.internal.event.Plugins;
import io.outboxee.internal.jsonb.JsonbCodec;
import io.outboxee.spi.Inbox;
import io.outboxee.spi.PayloadFormat;
import io.outboxee.spi.Plugin;
import io.outboxee.spi.Settings;
import io.outboxee.spi.Staged;
import io.outboxee.spi.StreamMonitor;
import io.outboxee.spi.store.Store;
import io.outboxee.support.EngineSettings;
import io.outboxee.support.Limits;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import jakarta.json.bind.JsonbConfig;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The library in one deployment. Its settings are read at once; its engine is put together on first
 * use, which may come before the application has finished starting. Safe on any thread.
 */
final class Node {

  private static final Logger LOG = System.getLogger(Node.class.getName());

  private final BeanManager manager;
  private final Contributions contributions;
  private final Refusals refusals;
  private final Settings settings;
  private final Catalog catalog;
  private final List<Declaration> consumers;
  private final EngineSettings engineSettings;
  private final TelemetrySettings telemetrySettings;
  private final Threads threads;
  private final Plugins plugins;
  private final AtomicBoolean stopped = new AtomicBoolean();
  private final Once<Parts> parts = new Once<>(this::assemble);

  Node(
      BeanManager manager,
      Contributions contributions,
      Refusals refusals,
      Settings settings,
      Catalog catalog,
      List<Declaration> consumers) {
    this.manager = manager;
    this.contributions = contributions;
    this.refusals = refusals;
    this.settings = settings;
    this.catalog = catalog;
    this.plugins = new Plugins(contributions.all(Plugin.class, manager), catalog, settings);
    this.consumers = Stream.concat(consumers.stream(), plugins.consumers().stream()).toList();
    this.engineSettings = EngineSettings.read(settings);
    this.telemetrySettings = TelemetrySettings.read(settings);
    this.threads = new Threads(settings.text("outbox.executor").orElse(null));
    // Read again when they are needed, but a wrong value must be reported with the rest.
    ConsumerSettings.read(settings);
    Limits.maxPayload(settings);
  }

  Settings settings() {
    return settings;
  }

  Outbox outbox() {
    return parts().outbox();
  }

  Subscriptions subscriptions() {
    return parts().subscriptions();
  }

  Engine engine() {
    return parts().engine();
  }

  PayloadFormat format() {
    return parts().format();
  }

  StreamMonitor streamMonitor() {
    return parts().telemetry().streams();
  }

  /** Whether it has come far enough to publish. Asking starts nothing. */
  boolean isPrepared() {
    return parts.ifMade().filter(made -> made.engine().isPrepared()).isPresent();
  }

  /** Lets consumers run, in this context. What it throws fails the deployment. */
  void start(Executor context) {
    try {
      threads.openWorkers(context);
      settings.check();
      plugins.start(parts().inbox(), threads, context);
      engine().deliver();
      parts().telemetry().start(engine().admin(), threads.scheduler(manager), context);
    } catch (RuntimeException e) {
      stop();
      throw e;
    }
    settings.warnOfUnread();
    LOG.log(
        Level.INFO,
        "Outbox EE started on %s with the consumers %s%s. Telemetry: %s"
            .formatted(
                name(),
                consumers.stream().map(Declaration::name).toList(),
                engineSettings.workers() ? "" : ", which other nodes run",
                parts().telemetry()));
  }

  void stop() {
    Parts running = parts.ifMade().orElse(null);
    if (running == null || stopped.getAndSet(true)) {
      return;
    }
    running.engine().stop();
    running.telemetry().stop();
    plugins.stop();
    try {
      List<String> left = threads.join();
      if (!left.isEmpty()) {
        LOG.log(Level.WARNING, "A consumer ignores interruption, and still runs on " + left);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private Parts parts() {
    return parts.get();
  }

  private Parts assemble() {
    Jsonb jsonb =
        contributions
            .one(Jsonb.class, manager)
            .or(() -> contributions.one(JsonbConfig.class, manager).map(JsonbBuilder::create))
            .orElseGet(JsonbCodec::defaultJsonb);
    PayloadCodec own = contributions.one(PayloadCodec.class, manager).orElse(null);
    List<ContextPropagator> propagators = new ArrayList<>(List.of(new RequestContext(manager)));
    propagators.addAll(contributions.all(ContextPropagator.class, manager));
    List<PublishValidator> validators = contributions.all(PublishValidator.class, manager);
    Events events =
        new Events(catalog, settings, new JsonbCodec(jsonb), own, propagators, validators);
    Store store = contributions.one(Store.class, manager).orElseThrow();
    settings.check();

    var telemetry = new Telemetry(telemetrySettings, manager);
    Engine engine =
        new Engine(
            store,
            engineSettings,
            threads.scheduler(manager),
            name(),
            consumers.stream().map(events::consumer).toList(),
            telemetry.engine());
    Consumer<Staged> stage = telemetry.around(engine::stage);
    Inbox inbox = events.inbox(store, stage);
    engine.eraseWith(plugins.keptMessages(inbox));
    return new Parts(
        engine,
        telemetry,
        new ContainerOutbox(events.outbox(stage), store, refusals),
        inbox,
        events.subscriptions(engine),
        events.format());
  }

  /** The process and the host, for people. Leases go by an id that the engine draws. */
  private static String name() {
    return ManagementFactory.getRuntimeMXBean().getName();
  }

  private record Parts(
      Engine engine,
      Telemetry telemetry,
      Outbox outbox,
      Inbox inbox,
      Subscriptions subscriptions,
      PayloadFormat format) {}
}

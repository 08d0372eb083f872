package io.outboxee.internal.event;

import io.outboxee.ContextPropagator;
import io.outboxee.Durable;
import io.outboxee.Outbox;
import io.outboxee.PayloadCodec;
import io.outboxee.PublishValidator;
import io.outboxee.Subscriptions;
import io.outboxee.internal.consumer.ConsumerSpec;
import io.outboxee.internal.engine.Engine;
import io.outboxee.internal.payload.Payloads;
import io.outboxee.spi.Inbox;
import io.outboxee.spi.PayloadFormat;
import io.outboxee.spi.Settings;
import io.outboxee.spi.Staged;
import io.outboxee.spi.runtime.DurableMethod;
import io.outboxee.spi.store.Store;
import io.outboxee.support.Limits;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes the parts that stand between an application's objects and the engine. */
public final class Events {

  private final Catalog catalog;
  private final Settings settings;
  private final Payloads payloads;
  private final List<ContextPropagator> propagators;
  private final List<PublishValidator> validators;

  /**
   * Propagators are restored in their order, and taken down in reverse. An event class that can
   * never be read back is noted as a problem of the settings.
   *
   * @param own the application's codec, if it has one
   */
  public Events(
      Catalog catalog,
      Settings settings,
      PayloadCodec jsonb,
      @Nullable PayloadCodec own,
      List<ContextPropagator> propagators,
      List<PublishValidator> validators) {
    this.catalog = catalog;
    this.settings = settings;
    this.payloads = new Payloads(jsonb, own, Limits.maxPayload(settings));
    this.propagators = List.copyOf(propagators);
    this.validators = List.copyOf(validators);
    checkClasses();
  }

  /** How payloads are written, for the other modules. */
  public PayloadFormat format() {
    return payloads;
  }

  /** An outbox that hands what it accepts to {@link Engine#stage}, or to a stand-in. */
  public Outbox outbox(Consumer<Staged> stage) {
    return new Publisher(catalog, payloads, propagators, validators, stage);
  }

  /** An inbox that hands what it accepts to {@link Engine#stage}. */
  public Inbox inbox(Store store, Consumer<Staged> stage) {
    return new Receiver(catalog, payloads, Limits.maxPayload(settings), store, stage);
  }

  /** Subscriptions on this engine. */
  public Subscriptions subscriptions(Engine engine) {
    return new RuntimeSubscriptions(this, catalog, settings, engine);
  }

  /** A declared consumer, as the engine takes it. */
  public ConsumerSpec consumer(Declaration declaration) {
    return declaration.toSpec(
        targets -> new ConsumerRouter(targets, catalog, payloads, propagators));
  }

  /**
   * The consumers that these {@link Durable} methods make.
   *
   * @throws IllegalArgumentException with every mistake in them
   */
  public List<ConsumerSpec> consumersOf(List<DurableMethod> methods) {
    List<Declaration> declarations = Declaration.of(methods, catalog, settings);
    checkClasses();
    settings.check();
    return declarations.stream().map(this::consumer).toList();
  }

  private void checkClasses() {
    catalog.classes().forEach(type -> payloads.obstacleIn(type).ifPresent(settings::refuse));
  }
}

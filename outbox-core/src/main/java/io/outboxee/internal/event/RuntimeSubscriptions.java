package io.outboxee.internal.event;

import io.outboxee.Batch;
import io.outboxee.Subscription;
import io.outboxee.Subscriptions;
import io.outboxee.internal.engine.Engine;
import io.outboxee.spi.Settings;

/** Turns subscriptions into consumers of the engine. */
final class RuntimeSubscriptions implements Subscriptions {

  private final Events events;
  private final Catalog catalog;
  private final Settings settings;
  private final Engine engine;

  RuntimeSubscriptions(Events events, Catalog catalog, Settings settings, Engine engine) {
    this.events = events;
    this.catalog = catalog;
    this.settings = settings;
    this.engine = engine;
  }

  @Override
  public <T> void subscribe(Subscription<T> subscription, Handler<T> handler) {
    add(
        subscription,
        false,
        handler.getClass(),
        (event, delivery) -> handler.handle(subscription.type().cast(event), delivery));
  }

  @Override
  @SuppressWarnings("unchecked") // The router fills a batch with the subscribed type only.
  public <T> void subscribeToBatches(Subscription<T> subscription, BatchHandler<T> handler) {
    add(subscription, true, handler.getClass(), (batch, first) -> handler.handle((Batch<T>) batch));
  }

  @Override
  public boolean unsubscribe(String name) {
    return engine.unsubscribe(name);
  }

  private void add(Subscription<?> wanted, boolean batch, Class<?> owner, Handler<Object> code) {
    // A lambda's own class has no name that a loader could find.
    Class<?> host = owner.getNestHost();
    var target =
        new Target(wanted.type(), wanted.topics(), batch, wanted.isTransactional(), host, code);
    Declaration declaration;
    // Settings collect their problems in one place, and each caller must get its own.
    synchronized (this) {
      declaration = Declaration.of(wanted, target, catalog, settings);
      settings.check();
    }
    engine.subscribe(events.consumer(declaration));
  }
}

package io.outboxee.internal.consumer;

import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.Registration;

/** A consumer as the engine takes it. */
public record ConsumerSpec(Registration registration, ConsumerSettings settings, Router router) {

  /** The consumer's name. */
  public String name() {
    return registration.name();
  }

  /** The route of an event. If it has none, that fails the event and not the feeding. */
  public Route route(StoredEvent event) {
    try {
      return router.route(event);
    } catch (UnreadableEvent e) {
      return new NoRoute(e);
    } catch (RuntimeException | LinkageError e) {
      return new NoRoute(
          new UnreadableEvent(
              "The class of " + event.kind().name() + " cannot be used here.", true, e));
    }
  }
}

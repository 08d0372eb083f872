package io.outboxee.internal.consumer;

import io.outboxee.spi.StoredEvent;

/** Finds a consumer's code for an event. */
@FunctionalInterface
public interface Router {

  /**
   * The route of an event that the consumer's stored interest takes. Quick, and safe on any thread.
   *
   * @throws UnreadableEvent if this version has no class or no method for it
   */
  Route route(StoredEvent event);

  /** Whether any of its routes may be transactional. */
  default boolean mayTransact() {
    return true;
  }
}

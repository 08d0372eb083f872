package io.outboxee.cdi.internal;

import io.outboxee.Outbox;
import io.outboxee.spi.store.Store;

/** The {@link Outbox} that applications inject. */
record ContainerOutbox(Outbox publisher, Store store, Refusals refusals) implements Outbox {

  @Override
  public String publish(Object event) {
    try {
      return publisher.publish(event);
    } catch (RuntimeException | Error refusal) {
      refusals.note();
      throw refusal;
    }
  }

  @Override
  public void flush() {
    store.flush();
  }
}

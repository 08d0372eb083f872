package io.outboxee.cdi.internal;

import io.outboxee.Outbox;

/** The {@link Outbox} that applications inject. It notes each event that is refused. */
record ContainerOutbox(Outbox outbox, Refusals refusals) implements Outbox {

  @Override
  public String publish(Object event) {
    try {
      return outbox.publish(event);
    } catch (RuntimeException | Error refusal) {
      refusals.note();
      throw refusal;
    }
  }

  @Override
  public void flush() {
    outbox.flush();
  }
}

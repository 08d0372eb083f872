package io.outboxee.internal.consumer;

import io.outboxee.spi.StoredEvent;
import java.util.List;

/** The route of an event that this version cannot read. It fails when the event's turn comes. */
record NoRoute(UnreadableEvent reason) implements Route {

  @Override
  public boolean transactional() {
    return false;
  }

  @Override
  public boolean takesBatches() {
    return false;
  }

  @Override
  public boolean mayShareCall(StoredEvent first, StoredEvent other) {
    return false;
  }

  @Override
  public AutoCloseable enter(StoredEvent first) {
    return () -> {};
  }

  @Override
  public void call(List<Attempt> attempts) {
    throw reason;
  }
}

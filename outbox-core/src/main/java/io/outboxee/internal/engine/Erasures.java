package io.outboxee.internal.engine;

import io.outboxee.spi.store.LogStore;
import java.util.List;

/**
 * Makes this node drop the events that it holds in memory when any node has erased some. They are
 * read again from the store, which has only tombstones of the erased. For the pump's thread.
 */
final class Erasures {

  private final LogStore store;
  private final Tail tail;
  private final Followers followers;
  private final Dispatcher dispatcher;
  private long revision = -1;
  private long erasures = -1;

  Erasures(LogStore store, Tail tail, Followers followers, Dispatcher dispatcher) {
    this.store = store;
    this.tail = tail;
    this.followers = followers;
    this.dispatcher = dispatcher;
  }

  void step(List<LiveConsumer> consumers) {
    if (revision == tail.head().revision()) {
      return;
    }
    long stored = store.erasures();
    if (stored != erasures) {
      tail.forget();
      followers.forget();
      synchronized (dispatcher) {
        consumers.forEach(consumer -> consumer.window.spill());
      }
    }
    erasures = stored;
    revision = tail.head().revision();
  }
}

package io.outboxee.internal.engine;

import io.outboxee.spi.Logged;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.Checkpoint.Change;
import io.outboxee.spi.store.Interest;
import io.outboxee.spi.store.ParkedStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Brings the log's next page into a window, for the {@link Feeder}. An event whose key has parked
 * events is parked behind them.
 */
final class LogFeeder {

  private final ParkedStore parked;
  private final Tail tail;
  private final Dispatcher dispatcher;

  LogFeeder(ParkedStore parked, Tail tail, Dispatcher dispatcher) {
    this.parked = parked;
    this.tail = tail;
    this.dispatcher = dispatcher;
  }

  boolean hasMore(OpenPartitions open) {
    return open.readUpTo() < tail.end().position();
  }

  void feed(LiveConsumer consumer, OpenPartitions open, long now) {
    Window window = consumer.window;
    long from = open.readUpTo();
    List<Logged> page = tail.after(from);
    if (page.isEmpty()) {
      stopAtHole(consumer, open, from + 1, now);
      return;
    }
    consumer.hole.over(now);
    List<Item> items = new ArrayList<>();
    Interest interest = consumer.entry().interest();
    for (Logged logged : page) {
      StoredEvent event = logged.event();
      if (open.awaits(logged) && interest.takes(event.kind(), event.topic())) {
        items.add(new Item(logged, window.spec.route(event), 0, 0));
      }
    }
    Set<Long> parkedKeys =
        consumer.anyParked && !items.isEmpty()
            ? parked.keysAmong(
                consumer.entry().id(),
                items.stream().map(item -> item.event().keyHash()).collect(Collectors.toSet()))
            : Set.of();
    synchronized (dispatcher) {
      for (Item item : items) {
        StoredEvent event = item.event();
        Lane lane = open.laneOf(event, !parkedKeys.contains(event.keyHash()));
        if (lane.open) {
          window.add(lane, item);
        } else {
          lane.record(Change.waiting(item.logged));
        }
      }
      open.markRead(from + page.size());
      dispatcher.consider(window);
    }
  }

  /**
   * No event is ever passed over: the partitions are claimed anew, and stand still if it remains.
   */
  private void stopAtHole(LiveConsumer consumer, OpenPartitions open, long position, long now) {
    consumer.hole.failed(
        new IllegalStateException(
            "Position "
                + position
                + " is missing. If the log was changed by hand, restore it or remove the consumer."),
        now);
    consumer.claimAt = now + Membership.CLAIM_RETRY;
    tail.markStale();
    synchronized (dispatcher) {
      open.drop();
    }
  }
}

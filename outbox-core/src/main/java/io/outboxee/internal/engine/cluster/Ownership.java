package io.outboxee.internal.engine.cluster;

import io.outboxee.internal.engine.delivery.Dispatcher;
import io.outboxee.internal.engine.log.Tail;
import io.outboxee.internal.engine.loop.Alarm;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.spi.store.Cursor;
import io.outboxee.spi.store.CursorStore;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Claims this node's share of each consumer's partitions, and hands the others over. */
final class Ownership {

  private static final long CLAIM_RETRY = 1000;

  private static final Set<Integer> ALL =
      IntStream.range(0, StoredEvent.PARTITIONS).boxed().collect(Collectors.toUnmodifiableSet());

  private final CursorStore cursors;
  private final Tail tail;
  private final Dispatcher dispatcher;
  private final Scheduler scheduler;
  private final Registry registry;

  Ownership(
      CursorStore cursors,
      Tail tail,
      Dispatcher dispatcher,
      Scheduler scheduler,
      Registry registry) {
    this.cursors = cursors;
    this.tail = tail;
    this.dispatcher = dispatcher;
    this.scheduler = scheduler;
    this.registry = registry;
  }

  void retire(LiveConsumer consumer) {
    consumer.retiring = true;
    dispatcher.releaseAllBut(consumer.window, Set.of(), false);
  }

  void dropAll() {
    for (LiveConsumer consumer : registry.consumers()) {
      dispatcher.drop(consumer.window, ALL);
      consumer.unheld.clear();
    }
  }

  /** Takes whether the consumers or the nodes have changed since the last step. */
  void step(@Nullable Lease lease, boolean changed, long now, Alarm alarm) {
    List<Cursor> stored = changed && lease != null ? cursors.ownedBy(lease.node) : List.of();
    for (LiveConsumer consumer : List.copyOf(registry.consumers())) {
      if (changed || consumer.retiring) {
        consumer.share = lease == null ? Set.of() : shareOf(consumer, lease.node);
        consumer.claimAt = 0;
      }
      Set<Integer> owned = handOver(consumer);
      stored.stream()
          .filter(cursor -> cursor.consumer() == consumer.entry.id())
          .map(Cursor::partition)
          .filter(partition -> !owned.contains(partition))
          .forEach(consumer.unheld::add);
      if (consumer.unheld.isEmpty() && owned.containsAll(consumer.share)) {
        removeIfRetired(consumer, owned);
      } else if (lease != null && !hasRetiringTwin(consumer)) {
        if (now >= consumer.claimAt) {
          claim(consumer, owned, lease);
          consumer.claimAt = now + CLAIM_RETRY;
        }
        alarm.at(consumer.claimAt);
      }
    }
  }

  private void removeIfRetired(LiveConsumer consumer, Set<Integer> owned) {
    if (consumer.retiring && owned.isEmpty()) {
      registry.remove(consumer);
    }
  }

  private static Set<Integer> shareOf(LiveConsumer consumer, long node) {
    List<Long> nodes = consumer.entry.nodes();
    int rank = nodes.indexOf(node);
    return consumer.mustStop() || rank < 0
        ? Set.of()
        : ALL.stream()
            .filter(number -> Math.floorMod(number + consumer.entry.id(), nodes.size()) == rank)
            .collect(Collectors.toSet());
  }

  /** A handover that is only for balance can wait for a long call, while the other keys go on. */
  private Set<Integer> handOver(LiveConsumer consumer) {
    return dispatcher.releaseAllBut(consumer.window, consumer.share, !consumer.mustStop());
  }

  private void claim(LiveConsumer consumer, Set<Integer> owned, Lease lease) {
    Set<Integer> missing = new TreeSet<>(consumer.share);
    missing.addAll(consumer.unheld);
    missing.removeAll(owned);
    long id = consumer.entry.id();
    List<Cursor> claimed = cursors.claim(id, missing, lease.node, scheduler.random().nextLong());
    Map<Integer, Set<Long>> receipts = claimed.isEmpty() ? Map.of() : cursors.receiptsAhead(id);
    consumer.unheld.clear();
    long end = tail.end().position();
    for (Cursor cursor : claimed) {
      if (cursor.position() > end) {
        // It waits, since a cursor beyond the known end could not keep that end from being purged.
        consumer.unheld.add(cursor.partition());
        registry.invalidate();
      } else {
        Set<Long> finished = receipts.getOrDefault(cursor.partition(), Set.of());
        dispatcher.own(consumer.window, cursor, finished, lease::holdsAt, end);
      }
    }
    handOver(consumer);
  }

  /** A subscription that is ended and made again must not take partitions from its old self. */
  private boolean hasRetiringTwin(LiveConsumer consumer) {
    return registry.consumers().stream()
        .takeWhile(other -> other != consumer)
        .anyMatch(earlier -> earlier.entry.id() == consumer.entry.id());
  }
}

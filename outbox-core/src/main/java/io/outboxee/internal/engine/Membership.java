package io.outboxee.internal.engine;

import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.spi.store.Cursor;
import io.outboxee.spi.store.Session;
import io.outboxee.support.EngineSettings;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Keeps this node in the cluster and owning its share. Every node works the shares out alone from
 * the list of live nodes, lets go of what is not its own and claims what is, so none has to lead.
 * For the pump's thread, but for {@link #lease}.
 */
final class Membership {

  static final long CLAIM_RETRY = 1000;

  private static final Logger LOG = System.getLogger(Membership.class.getName());

  private final Session session;
  private final Scheduler scheduler;
  private final EngineSettings settings;
  private final String nodeName;
  private final Tail tail;
  private final Registry registry;
  private final Dispatcher dispatcher;
  private volatile @Nullable Lease lease;
  private long node;
  private @Nullable Set<Long> assigned = Set.of();

  Membership(
      Session session,
      Scheduler scheduler,
      EngineSettings settings,
      String nodeName,
      Tail tail,
      Registry registry,
      Dispatcher dispatcher) {
    this.session = session;
    this.scheduler = scheduler;
    this.settings = settings;
    this.nodeName = nodeName;
    this.tail = tail;
    this.registry = registry;
    this.dispatcher = dispatcher;
    this.node = scheduler.random().nextLong();
  }

  @Nullable Lease lease() {
    return lease;
  }

  /** Drops every partition and starts again as a new node, since all that it held is void. */
  void startOver() {
    synchronized (dispatcher) {
      for (LiveConsumer consumer : registry.consumers()) {
        List.copyOf(consumer.window.partitions.values()).forEach(consumer.window::drop);
        consumer.unheld.clear();
      }
    }
    registry.invalidate();
    leave();
  }

  void leave() {
    Lease last = lease;
    if (last != null) {
      last.lose();
      session.consumers().leave(last.node);
      node = scheduler.random().nextLong();
      assigned = Set.of();
      lease = null;
    }
  }

  /** Follows changes of the cluster. With {@code delivering} false, it takes no part in it. */
  void step(boolean delivering, long now, Alarm alarm) {
    Lease last = lease;
    if (last != null && last.isLost()) {
      LOG.log(
          Level.WARNING,
          "This node has lost its lease and joins again; other nodes may repeat events");
      startOver();
      dispatcher.monitor.leaseLost();
    }
    // A node that is late itself, as after an outage, gives everyone time to renew first.
    if (tail.head().hasExpiredNode() && (lease == null || lease.holdsAt(now))) {
      session.consumers().evict();
      tail.markStale();
    }
    tail.poll(now, alarm);
    boolean changed = registry.survey(now);

    if (delivering && assign()) {
      registry.invalidate();
      changed = registry.survey(now);
    }
    if (changed && lease != null) {
      findUnheld();
    }
    for (LiveConsumer consumer : List.copyOf(registry.consumers())) {
      if (changed || consumer.retiring) {
        consumer.share = shareOf(consumer);
        consumer.claimAt = 0;
      }
      handOver(consumer, now);
      claim(consumer, now, alarm);
      removeIfRetired(consumer);
    }
  }

  /** The consumers that this node runs. */
  Set<Long> running() {
    Set<Long> running = new TreeSet<>();
    for (LiveConsumer consumer : registry.consumers()) {
      if (registry.runs(consumer)) {
        running.add(consumer.entry().id());
      }
    }
    return running;
  }

  /** Tells the others which consumers this node runs, if that has changed. */
  private boolean assign() {
    Set<Long> running = running();
    if (running.equals(assigned)) {
      return false;
    }
    if (lease == null) {
      long sentAt = scheduler.now();
      session.consumers().join(node, nodeName, settings.lease());
      lease = new Lease(node, sentAt + settings.lease().toMillis());
    }
    assigned = null;
    session.consumers().assign(node, running);
    assigned = running;
    return true;
  }

  private void findUnheld() {
    List<Cursor> owned = session.cursors().ownedBy(node);
    for (LiveConsumer consumer : registry.consumers()) {
      owned.stream()
          .filter(cursor -> cursor.consumer() == consumer.entry().id())
          .map(Cursor::partition)
          .filter(partition -> !consumer.window.partitions.containsKey(partition))
          .forEach(consumer.unheld::add);
    }
  }

  private Set<Integer> shareOf(LiveConsumer consumer) {
    if (consumer.retiring || consumer.entry().paused()) {
      return Set.of();
    }
    List<Long> nodes = consumer.entry().nodes();
    int rank = nodes.indexOf(node);
    Set<Integer> share = new TreeSet<>();
    for (int partition = 0; rank >= 0 && partition < StoredEvent.PARTITIONS; partition++) {
      if (Math.floorMod(partition + consumer.entry().id(), nodes.size()) == rank) {
        share.add(partition);
      }
    }
    return share;
  }

  /**
   * Balance can wait: while one call runs for more than a lease, its partition's other keys go on.
   */
  private void handOver(LiveConsumer consumer, long now) {
    Window window = consumer.window;
    boolean mustStop = consumer.retiring || consumer.entry().paused();
    synchronized (dispatcher) {
      window.partitions.forEach(
          (number, partition) -> {
            boolean halted =
                !consumer.share.contains(number)
                    && (mustStop
                        || !dispatcher.hasCallFrom(partition, now - settings.lease().toMillis()));
            if (partition.halted && !halted) {
              consumer.parkedDueAt = 0;
            }
            window.halt(partition, halted);
          });
      dispatcher.consider(window);
    }
  }

  private void claim(LiveConsumer consumer, long now, Alarm alarm) {
    Lease held = lease;
    Window window = consumer.window;
    boolean complete =
        consumer.unheld.isEmpty() && window.partitions.keySet().containsAll(consumer.share);
    if (held == null || complete || hasRetiringTwin(consumer)) {
      return;
    }
    if (now >= consumer.claimAt) {
      Set<Integer> missing = new TreeSet<>(consumer.share);
      missing.addAll(consumer.unheld);
      missing.removeAll(window.partitions.keySet());
      List<Cursor> claimed =
          session
              .cursors()
              .claim(consumer.entry().id(), missing, node, scheduler.random().nextLong());
      consumer.unheld.clear();
      claimed.forEach(cursor -> hold(consumer, new Partition(cursor, held)));
      consumer.anyParked = true;
      consumer.parkedDueAt = 0;
      consumer.claimAt = now + CLAIM_RETRY;
    }
    alarm.at(consumer.claimAt);
  }

  /** A cursor beyond the known end waits, since it could not keep that end from being purged. */
  private void hold(LiveConsumer consumer, Partition partition) {
    int number = partition.cursor.partition();
    if (partition.cursor.position() > tail.end().position()) {
      consumer.unheld.add(number);
      registry.invalidate();
      return;
    }
    synchronized (dispatcher) {
      partition.halted = !consumer.share.contains(number);
      consumer.window.partitions.put(number, partition);
      dispatcher.suspects.examine(consumer.window, partition, tail.end().position());
    }
  }

  /** A subscription that is ended and made again must not take partitions from its old self. */
  private boolean hasRetiringTwin(LiveConsumer consumer) {
    return registry.consumers().stream()
        .takeWhile(other -> other != consumer)
        .anyMatch(earlier -> earlier.entry().id() == consumer.entry().id());
  }

  private void removeIfRetired(LiveConsumer consumer) {
    if (consumer.retiring && consumer.window.partitions.isEmpty() && consumer.unheld.isEmpty()) {
      registry.remove(consumer);
    }
  }
}

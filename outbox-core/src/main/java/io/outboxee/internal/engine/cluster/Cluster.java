package io.outboxee.internal.engine.cluster;

import io.outboxee.internal.consumer.ConsumerSpec;
import io.outboxee.internal.engine.delivery.Dispatcher;
import io.outboxee.internal.engine.delivery.Window;
import io.outboxee.internal.engine.log.Tail;
import io.outboxee.internal.engine.loop.Alarm;
import io.outboxee.spi.runtime.Monitor;
import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.spi.store.ConsumerStore;
import io.outboxee.spi.store.ConsumerStore.Entry;
import io.outboxee.spi.store.Interest;
import io.outboxee.spi.store.Session;
import io.outboxee.support.EngineSettings;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * This node's place among the others. For the pump's thread, but for {@link #renew}.
 *
 * <p>No node leads. Each works its share out alone from the list of live nodes, lets go of what is
 * not its own, and claims what is.
 */
public final class Cluster {

  private static final Logger LOG = System.getLogger(Cluster.class.getName());

  private final Tail tail;
  private final Monitor monitor;
  private final Registry registry;
  private final Membership membership;
  private final Ownership ownership;

  /** Works on the pump's connection. */
  public Cluster(
      Session session,
      Tail tail,
      Dispatcher dispatcher,
      Scheduler scheduler,
      EngineSettings settings,
      Monitor monitor,
      String nodeName) {
    this.tail = tail;
    this.monitor = monitor;
    registry = new Registry(session.consumers(), tail, dispatcher, scheduler, settings.workers());
    membership = new Membership(session.consumers(), scheduler, settings.lease(), nodeName);
    ownership = new Ownership(session.cursors(), tail, dispatcher, scheduler, registry);
  }

  /** Registers consumers. If that fails, this node does not have them. */
  public void add(List<ConsumerSpec> consumers, boolean subscriptions) {
    registry.add(consumers, subscriptions);
  }

  /** Stops a subscription, and tells whether there was one. No call of it starts afterwards. */
  public boolean unsubscribe(String name) {
    Optional<LiveConsumer> found = registry.named(name).filter(each -> each.subscribed);
    found.ifPresent(ownership::retire);
    return found.isPresent();
  }

  /** Stops all consumers. No call starts afterwards, even if the database is away. */
  public void retireAll() {
    registry.consumers().forEach(ownership::retire);
  }

  /** The window of each consumer that this node has, with the consumer as it is stored. */
  public Map<Window, Entry> consumers() {
    Map<Window, Entry> all = new LinkedHashMap<>();
    registry.consumers().forEach(consumer -> all.put(consumer.window, consumer.entry));
    return all;
  }

  /** The events that this node's version of a consumer takes, if it has one. */
  public Optional<Interest> interestOf(String name) {
    return registry.named(name).map(consumer -> consumer.registration.interest());
  }

  /** The ids of the consumers that this node calls. */
  public Set<Long> running() {
    return registry.running();
  }

  /** Has the next step read the consumers again, as after a failure. */
  public void invalidate() {
    registry.invalidate();
  }

  /** Follows the changes of the cluster. With {@code delivering} false, it takes no part in it. */
  public void step(boolean delivering, long now, Alarm alarm) {
    if (membership.hasLostLease()) {
      LOG.log(
          Level.WARNING,
          "This node has lost its lease and joins again; other nodes may repeat events");
      startOver();
      monitor.leaseLost();
    }
    if (membership.evictIfDue(tail.head().hasExpiredNode())) {
      tail.markStale();
    }
    tail.poll(now, alarm);
    boolean changed = registry.survey(now);
    if (delivering && membership.assign(registry.running())) {
      registry.invalidate();
      changed = registry.survey(now);
    }
    ownership.step(membership.lease(), changed, now, alarm);
  }

  /** Drops every partition and starts again as a new node, since all that it held is void. */
  public void startOver() {
    ownership.dropAll();
    registry.invalidate();
    membership.leave();
  }

  /** Leaves the cluster. */
  public void leave() {
    membership.leave();
  }

  /** Renews the lease, on another thread and its connection. Tells whether the lease was lost. */
  public boolean renew(ConsumerStore store) {
    return membership.renew(store);
  }
}

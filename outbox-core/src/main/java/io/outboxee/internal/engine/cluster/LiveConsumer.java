package io.outboxee.internal.engine.cluster;

import io.outboxee.internal.engine.delivery.Window;
import io.outboxee.spi.store.ConsumerStore.Entry;
import io.outboxee.spi.store.Registration;
import java.util.Set;
import java.util.TreeSet;

/** A consumer that this node has. For the pump's thread. */
final class LiveConsumer {

  final Window window;
  final Registration registration;

  /** Whether it is a subscription, which the application may end. */
  final boolean subscribed;

  /**
   * The partitions that are this node's in the store but not in memory, as after a claim whose
   * reply was lost. They are claimed again, if only to be handed over.
   */
  final Set<Integer> unheld = new TreeSet<>();

  /** As the store had it when the consumers were last read. */
  Entry entry;

  /** Whether it is being stopped on this node. */
  boolean retiring;

  /** The partitions that this node should own. */
  Set<Integer> share = Set.of();

  /** When to try for the partitions that it lacks. */
  long claimAt;

  LiveConsumer(Window window, Registration registration, Entry entry, boolean subscribed) {
    this.window = window;
    this.registration = registration;
    this.entry = entry;
    this.subscribed = subscribed;
  }

  String name() {
    return window.spec().name();
  }

  /** Whether no call of it may start. */
  boolean mustStop() {
    return retiring || entry.paused();
  }
}

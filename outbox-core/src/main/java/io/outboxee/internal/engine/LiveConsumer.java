package io.outboxee.internal.engine;

import static java.util.Objects.requireNonNull;

import io.outboxee.internal.consumer.ConsumerSpec;
import io.outboxee.spi.store.ConsumerStore;
import io.outboxee.spi.store.Registration;
import java.util.Set;
import java.util.TreeSet;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A consumer that this node has, and what the pump knows of it. For the pump's thread. */
final class LiveConsumer {

  final Window window;
  final Registration registration;
  final Outage hole;
  final Setback feeding = new Setback();

  /** As the store had it at the last survey; null until it is registered. */
  ConsumerStore.@Nullable Entry entry;

  /** Whether it is a subscription, which the application may end. */
  boolean subscribed;

  /** Whether it is being stopped on this node. */
  boolean retiring;

  /** The partitions that this node should own. */
  Set<Integer> share = Set.of();

  /**
   * The partitions that are this node's in the store but not in memory, as after a claim whose
   * reply was lost. They are claimed again, if only to be handed over.
   */
  final Set<Integer> unheld = new TreeSet<>();

  long claimAt;

  /** Whether it may have parked events, so that new ones must be checked against their keys. */
  boolean anyParked = true;

  /** When to look for parked events that are due. */
  long parkedDueAt;

  /** Since when more events have been waiting for room while its workers had nothing to do. */
  long starvedSince = Alarm.NEVER;

  LiveConsumer(ConsumerSpec spec, RandomGenerator random) {
    this.window = new Window(spec, random);
    Registration given = spec.registration();
    String suffix = given.local() ? "@" + Long.toHexString(random.nextLong()) : "";
    this.registration =
        new Registration(
            given.name() + suffix, given.formerly(), given.interest(), given.from(), given.local());
    this.hole = new Outage("read the log for " + name());
  }

  String name() {
    return window.spec.name();
  }

  ConsumerStore.Entry entry() {
    return requireNonNull(entry);
  }
}

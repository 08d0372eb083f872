package io.outboxee.internal.engine.cluster;

import io.outboxee.Durable;
import io.outboxee.internal.consumer.ConsumerSpec;
import io.outboxee.internal.engine.delivery.Dispatcher;
import io.outboxee.internal.engine.delivery.Window;
import io.outboxee.internal.engine.log.Tail;
import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.spi.store.ConsumerStore;
import io.outboxee.spi.store.ConsumerStore.Entry;
import io.outboxee.spi.store.Registration;
import io.outboxee.spi.store.StoreException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Keeps this node's consumers and the stored ones in step. For the pump's thread. */
final class Registry {

  private final ConsumerStore store;
  private final Tail tail;
  private final Dispatcher dispatcher;
  private final Scheduler scheduler;
  private final boolean workers;
  private final List<LiveConsumer> consumers = new ArrayList<>();
  private final Orphans orphans;
  private long surveyed = -1;
  private long lastRevision;

  Registry(
      ConsumerStore store, Tail tail, Dispatcher dispatcher, Scheduler scheduler, boolean workers) {
    this.scheduler = scheduler;
    this.workers = workers;
    this.dispatcher = dispatcher;
    this.store = store;
    this.tail = tail;
    this.orphans = new Orphans(store);
  }

  List<LiveConsumer> consumers() {
    return consumers;
  }

  /** Whether this node calls the consumer, and does not only publish for it. */
  boolean runs(LiveConsumer consumer) {
    return !consumer.retiring && (workers || consumer.registration.local());
  }

  /** The ids of those that it calls. */
  Set<Long> running() {
    Set<Long> running = new TreeSet<>();
    consumers.stream().filter(this::runs).forEach(consumer -> running.add(consumer.entry.id()));
    return running;
  }

  Optional<LiveConsumer> named(String name) {
    return consumers.stream()
        .filter(consumer -> !consumer.retiring && consumer.name().equals(name))
        .findAny();
  }

  /** Registers consumers. If that fails, this node does not have them. */
  void add(List<ConsumerSpec> specs, boolean subscriptions) {
    if (specs.isEmpty()) {
      return;
    }
    specs.forEach(this::requireFreeName);
    List<Registration> registrations = specs.stream().map(this::registrationOf).toList();
    store.register(registrations);
    List<Entry> stored = store.all();
    List<Entry> entries = registrations.stream().map(each -> entryOf(each, stored)).toList();
    Map<Long, String> names = new HashMap<>();
    consumers.stream()
        .filter(consumer -> !consumer.retiring)
        .forEach(consumer -> names.put(consumer.entry.id(), consumer.name()));
    for (int i = 0; i < specs.size(); i++) {
      String twin = names.put(entries.get(i).id(), specs.get(i).name());
      if (twin != null) {
        throw new IllegalStateException(
            ("Consumers '%s' and '%s' are one in the database, because one is a former name of the"
                    + " other. Give the one with the former name a new name.")
                .formatted(twin, specs.get(i).name()));
      }
    }
    for (int i = 0; i < specs.size(); i++) {
      Window window = dispatcher.open(specs.get(i));
      consumers.add(new LiveConsumer(window, registrations.get(i), entries.get(i), subscriptions));
    }
    invalidate();
  }

  private void requireFreeName(ConsumerSpec spec) {
    if (named(spec.name()).isPresent()) {
      throw new IllegalArgumentException(
          "This node already has a consumer '"
              + spec.name()
              + "'. Choose another name or, if that is a subscription, end it first.");
    }
  }

  /** A local consumer is stored under a name that only this node has. */
  private Registration registrationOf(ConsumerSpec spec) {
    Registration given = spec.registration();
    String suffix = given.local() ? "@" + Long.toHexString(scheduler.random().nextLong()) : "";
    return new Registration(
        given.name() + suffix, given.formerly(), given.interest(), given.from(), given.local());
  }

  private static Entry entryOf(Registration registration, List<Entry> stored) {
    return Entry.find(stored, registration.name())
        .orElseThrow(
            () ->
                new StoreException(
                    "Consumer '" + registration.name() + "' was removed while it was registered",
                    null));
  }

  /** Forgets a consumer that has handed everything over. A local one goes from the store too. */
  void remove(LiveConsumer consumer) {
    if (consumer.registration.local()) {
      store.remove(consumer.entry.id());
    }
    consumers.remove(consumer);
    dispatcher.close(consumer.window);
  }

  /** Has the next step read the head and the consumers. */
  void invalidate() {
    surveyed = -1;
    tail.markStale();
  }

  /**
   * Reads the stored consumers if they have changed, and tells whether it did. So no event is fed
   * under an interest, or past a pause, that is older than the event.
   */
  boolean survey(long now) {
    long revision = tail.head().revision();
    if (revision == surveyed) {
      orphans.step(now);
      return false;
    }
    List<Entry> entries = store.all();
    if (restoreMissing(entries, revision < lastRevision)) {
      entries = store.all();
    }
    for (LiveConsumer consumer : consumers) {
      Optional<Entry> stored = Entry.find(entries, consumer.registration.name());
      consumer.entry = stored.orElse(consumer.entry);
      consumer.retiring |= stored.isEmpty() && !runs(consumer);
    }
    orphans.survey(entries.stream().filter(this::isOrphan).toList(), now);
    surveyed = revision;
    lastRevision = revision;
    return true;
  }

  /** One that this node is about to run is none, however long the application takes to start. */
  private boolean isOrphan(Entry entry) {
    return entry.nodes().isEmpty()
        && consumers.stream().noneMatch(own -> runs(own) && own.entry.id() == entry.id());
  }

  /**
   * A restored database may lack a consumer or a part of its interest. Events may have been
   * published since, so it starts from the oldest. An operator can remove or narrow a consumer that
   * this node does not run, so that one is put back only if the database has gone back in time.
   */
  private boolean restoreMissing(List<Entry> entries, boolean wentBack) {
    List<Registration> missing =
        consumers.stream()
            .filter(consumer -> runs(consumer) || (wentBack && !consumer.retiring))
            .map(consumer -> consumer.registration)
            .filter(
                own ->
                    Entry.find(entries, own.name())
                        .filter(
                            entry ->
                                entry.interest().matches().containsAll(own.interest().matches()))
                        .isEmpty())
            .map(
                own ->
                    new Registration(
                        own.name(),
                        own.formerly(),
                        own.interest(),
                        Durable.From.OLDEST_RETAINED,
                        own.local()))
            .toList();
    if (!missing.isEmpty()) {
      store.register(missing);
    }
    return !missing.isEmpty();
  }
}

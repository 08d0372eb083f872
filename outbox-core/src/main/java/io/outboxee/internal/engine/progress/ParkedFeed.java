package io.outboxee.internal.engine.progress;

import static java.util.Objects.requireNonNull;

import io.outboxee.internal.engine.delivery.Dispatcher;
import io.outboxee.internal.engine.delivery.Item;
import io.outboxee.internal.engine.delivery.Room;
import io.outboxee.internal.engine.delivery.Window;
import io.outboxee.internal.engine.loop.Alarm;
import io.outboxee.spi.Logged;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.ConsumerStore.Entry;
import io.outboxee.spi.store.ParkedStore;
import io.outboxee.spi.store.ParkedStore.Parked;
import io.outboxee.spi.store.ParkedStore.Slot;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Knows when one consumer's parked events fall due, and brings them back into its window. */
final class ParkedFeed {

  /** Events that fall due one after another are fetched together, at most this much late. */
  private static final long LEAST_PAUSE = 20;

  private final Window window;
  private final ParkedStore parked;
  private final Dispatcher dispatcher;

  /** Whether the consumer may have parked events, so that new ones must be checked against them. */
  private boolean any = true;

  private long dueAt;

  ParkedFeed(Window window, ParkedStore parked, Dispatcher dispatcher) {
    this.window = window;
    this.parked = parked;
    this.dispatcher = dispatcher;
  }

  /** When to look for parked events that are due. */
  long dueAt() {
    return dueAt;
  }

  /** Forgets what it knows, since the parked rows or their owner have changed. */
  void lookAgain() {
    any = true;
    dueAt = 0;
  }

  /** An operator may have made events due, or discarded some that wait in the window. */
  void followOperators(Entry entry) {
    dueAt = 0;
    Set<Long> gone = new HashSet<>(dispatcher.waitingRetries(window));
    if (!gone.isEmpty()) {
      gone.removeAll(parked.positionsAmong(entry.id(), gone));
      dispatcher.discard(window, gone);
    }
  }

  /** Which keys of these events have parked events. */
  Set<Long> keysAmong(Entry entry, List<Logged> events) {
    return any && !events.isEmpty()
        ? parked.keysAmong(
            entry.id(),
            events.stream().map(logged -> logged.event().keyHash()).collect(Collectors.toSet()))
        : Set.of();
  }

  void feed(Entry entry, Set<Integer> partitions, long now) {
    Set<Long> inMemory = dispatcher.keys(window, true);
    Room free = dispatcher.freeParkedRoom(window);
    int limit = inMemory.size() + free.maxEvents();
    ParkedStore.Due due = parked.due(entry.id(), partitions, limit);
    List<Slot> firsts =
        due.slots().stream().filter(slot -> !inMemory.contains(slot.keyHash())).toList();
    Map<Long, Slot> chosen = choose(entry.id(), firsts, free);
    if (!chosen.isEmpty()) {
      List<Parked> events = parked.load(entry.id(), chosen.keySet());
      dispatcher.offerParked(
          window, events.stream().map(each -> offerOf(each, entry, chosen)).toList());
    }
    any = due.anyParked();
    boolean more =
        due.slots().size() == limit
            || !firsts.stream().allMatch(slot -> chosen.containsKey(slot.position()));
    if (more) {
      dueAt = now;
    } else {
      OptionalLong nextIn = due.nextIn();
      dueAt = nextIn.isPresent() ? now + Math.max(LEAST_PAUSE, nextIn.getAsLong()) : Alarm.NEVER;
    }
  }

  /**
   * The first events that fit, each with a share of those behind it unless it may well fail again.
   */
  private Map<Long, Slot> choose(long consumer, List<Slot> firsts, Room free) {
    Map<Long, Slot> chosen = new TreeMap<>();
    for (Slot first : firsts) {
      int share =
          first.failed() || first.last() ? 0 : Math.max(10, free.maxEvents() / firsts.size());
      if (!free.reserve(first.size())) {
        break;
      }
      chosen.put(first.position(), first);
      for (Slot next : share == 0 ? List.<Slot>of() : parked.behind(consumer, first, share)) {
        if (!free.reserve(next.size())) {
          break;
        }
        chosen.put(next.position(), next);
      }
    }
    return chosen;
  }

  private Item.Offer offerOf(Parked each, Entry entry, Map<Long, Slot> slots) {
    StoredEvent event = each.logged().event();
    return new Item.Offer(
        Item.of(each, window.spec().route(event)),
        entry.interest().takes(event.kind(), event.topic()),
        requireNonNull(slots.get(each.logged().position())).last());
  }
}

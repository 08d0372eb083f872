package io.outboxee.internal.engine;

import static java.util.Objects.requireNonNull;

import io.outboxee.internal.consumer.Route;
import io.outboxee.spi.Logged;
import io.outboxee.spi.store.Checkpoint.Change;
import io.outboxee.spi.store.Checkpoint.State;
import io.outboxee.spi.store.ParkedStore;
import io.outboxee.spi.store.ParkedStore.Parked;
import io.outboxee.spi.store.ParkedStore.Slot;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Brings the parked events that are due back into a window, for the {@link Feeder}. */
final class ParkedFeeder {

  private final ParkedStore parked;
  private final Dispatcher dispatcher;

  ParkedFeeder(ParkedStore parked, Dispatcher dispatcher) {
    this.parked = parked;
    this.dispatcher = dispatcher;
  }

  void feed(LiveConsumer consumer, OpenPartitions open, long now) {
    Window window = consumer.window;
    Set<Long> inMemory = new HashSet<>();
    Room free;
    synchronized (dispatcher) {
      open.lanes().filter(lane -> lane.hasRows).forEach(lane -> inMemory.add(lane.keyHash));
      free = window.parkedRoom.rest();
    }
    long id = consumer.entry().id();
    int limit = inMemory.size() + free.freeEvents();
    ParkedStore.Due due = parked.due(id, open.numbers(), limit);
    List<Slot> firsts =
        due.slots().stream().filter(slot -> !inMemory.contains(slot.keyHash())).toList();
    Map<Long, Slot> chosen = choose(id, firsts, free);
    List<Parked> events = chosen.isEmpty() ? List.of() : parked.load(id, chosen.keySet());
    List<Route> routes =
        events.stream().map(event -> window.spec.route(event.logged().event())).toList();
    synchronized (dispatcher) {
      for (int i = 0; i < events.size(); i++) {
        Logged logged = events.get(i).logged();
        Lane lane = open.laneOf(logged.event(), true);
        admit(consumer, lane, events.get(i), routes.get(i));
        lane.open = requireNonNull(chosen.get(logged.position())).last() && !lane.unsaved;
      }
      dispatcher.consider(window);
    }
    consumer.anyParked = due.anyParked();
    boolean more =
        due.slots().size() == limit
            || !firsts.stream().allMatch(slot -> chosen.containsKey(slot.position()));
    consumer.parkedDueAt =
        more ? now : due.nextIn().isPresent() ? now + due.nextIn().getAsLong() : Alarm.NEVER;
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

  private static void admit(LiveConsumer consumer, Lane lane, Parked event, Route route) {
    Window window = consumer.window;
    var item = new Item(event.logged(), route, event.attempts(), event.deaths());
    item.hasRow = true;
    if (!consumer.entry().interest().takes(item.event().kind(), item.event().topic())) {
      lane.record(Change.finished(item.logged));
    } else if (item.deaths > 0 && item.attempts >= window.spec.settings().maxAttempts()) {
      lane.record(
          item.change(
              State.DEAD,
              item.attempts,
              item.deaths,
              0,
              "Its node died during the last attempt. The event may be what ends the JVM."));
    } else {
      window.add(lane, item);
    }
  }
}

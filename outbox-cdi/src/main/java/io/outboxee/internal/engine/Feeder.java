package io.outboxee.internal.engine;

import static java.util.Objects.requireNonNull;

import io.outboxee.spi.Checkpoint.Change;
import io.outboxee.spi.Checkpoint.State;
import io.outboxee.spi.Interest;
import io.outboxee.spi.Logged;
import io.outboxee.spi.ParkedStore;
import io.outboxee.spi.ParkedStore.Parked;
import io.outboxee.spi.ParkedStore.Slot;
import io.outboxee.spi.StoredEvent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Fills the windows, from the log and from the parked events that are due. It runs on the pump's
 * thread while no checkpoint is in doubt, so a key's parked events are either known to its lane or
 * saved.
 */
final class Feeder {

  /** What all windows together may hold, but for the page that each takes last. */
  private static final long BYTES = 32 << 20;

  /** How long a few slow keys may fill a window before they are parked to let others in. */
  private static final long STARVE_MILLIS = 2000;

  /** How long one window is probed in vain before it is parked, in case later events do better. */
  private static final long PROBE_MILLIS = 60_000;

  private final ParkedStore parked;
  private final Tail tail;
  private final Dispatcher dispatcher;

  Feeder(ParkedStore parked, Tail tail, Dispatcher dispatcher) {
    this.parked = parked;
    this.tail = tail;
    this.dispatcher = dispatcher;
  }

  void step(List<LiveConsumer> consumers, long now, Alarm alarm) {
    for (LiveConsumer consumer : consumers) {
      consumer.feeding.attempt(now, () -> feed(consumer, BYTES / consumers.size(), now, alarm));
    }
  }

  private void feed(LiveConsumer consumer, long bytes, long now, Alarm alarm) {
    Window window = consumer.window;
    Map<Integer, Partition> open = new TreeMap<>();
    boolean wantsParked;
    boolean wantsLog;
    synchronized (dispatcher) {
      window.partitions.forEach(
          (number, partition) -> {
            if (!partition.halted) {
              open.put(number, partition);
            }
          });
      window.logRoom.limitBytes(bytes);
      window.parkedRoom.limitBytes(bytes / 2);
      window.awaited.clear();
      wantsParked =
          !open.isEmpty() && now >= consumer.parkedDueAt && window.hasRoom(window.parkedRoom);
      wantsLog = readUpTo(open) < tail.end().position() && window.hasRoom(window.logRoom);
      spillIfStarved(consumer, now);
    }
    if (wantsParked) {
      feedParked(consumer, open, now);
    }
    if (wantsLog) {
      feedLog(consumer, open, now);
    }
    if (wantsParked || wantsLog) {
      dispatcher.recruit();
    }
    if (wantsLog && readUpTo(open) < tail.end().position()) {
      alarm.at(now);
    }
    if (!open.isEmpty() && (wantsParked || consumer.parkedDueAt > now)) {
      alarm.at(consumer.parkedDueAt);
    }
  }

  private static long readUpTo(Map<Integer, Partition> partitions) {
    long read = Long.MAX_VALUE;
    for (Partition partition : partitions.values()) {
      read = Math.min(read, partition.read);
    }
    return read;
  }

  private static void spillIfStarved(LiveConsumer consumer, long now) {
    Window window = consumer.window;
    boolean probing = window.breaker.isTripped();
    boolean starved =
        !window.awaited.isEmpty()
            && (!window.ready.hasEager() || probing)
            && window.running < window.spec.settings().concurrency();
    consumer.starvedSince = starved ? Math.min(consumer.starvedSince, now) : Alarm.NEVER;
    if (starved && now - consumer.starvedSince >= (probing ? PROBE_MILLIS : STARVE_MILLIS)) {
      window.spill();
      consumer.starvedSince = Alarm.NEVER;
    }
  }

  private void feedLog(LiveConsumer consumer, Map<Integer, Partition> open, long now) {
    Window window = consumer.window;
    long from = readUpTo(open);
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
      Partition partition = open.get(event.partition());
      if (partition != null
          && logged.position() > partition.read
          && interest.takes(event.kind(), event.topic())) {
        items.add(new Item(logged, route(window, event), 0, 0));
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
        Lane lane = laneOf(open, item.event(), !parkedKeys.contains(item.event().keyHash()));
        if (lane.open) {
          window.add(lane, item);
        } else {
          lane.record(Change.waiting(item.logged));
        }
      }
      open.values()
          .forEach(partition -> partition.read = Math.max(partition.read, from + page.size()));
      dispatcher.consider(window);
    }
  }

  /**
   * No event is ever passed over: the partitions are claimed anew, and stand still if it remains.
   */
  private void stopAtHole(
      LiveConsumer consumer, Map<Integer, Partition> open, long position, long now) {
    consumer.hole.failed(
        new IllegalStateException(
            "Position "
                + position
                + " is missing. If the log was changed by hand, restore it or remove the consumer."),
        now);
    consumer.claimAt = now + Membership.CLAIM_RETRY;
    tail.markStale();
    synchronized (dispatcher) {
      open.values().forEach(consumer.window::drop);
    }
    open.clear();
  }

  private void feedParked(LiveConsumer consumer, Map<Integer, Partition> open, long now) {
    Window window = consumer.window;
    Set<Long> inMemory = new HashSet<>();
    Room free;
    synchronized (dispatcher) {
      open.values().stream()
          .flatMap(partition -> partition.lanes.values().stream())
          .filter(lane -> lane.hasRows)
          .forEach(lane -> inMemory.add(lane.keyHash));
      free = window.parkedRoom.rest();
    }
    long id = consumer.entry().id();
    int limit = inMemory.size() + free.freeEvents();
    ParkedStore.Due due = parked.due(id, open.keySet(), limit);
    List<Slot> firsts =
        due.slots().stream().filter(slot -> !inMemory.contains(slot.keyHash())).toList();
    Map<Long, Slot> chosen = choose(id, firsts, free);
    List<Parked> events = chosen.isEmpty() ? List.of() : parked.load(id, chosen.keySet());
    List<Route> routes =
        events.stream().map(event -> route(window, event.logged().event())).toList();
    synchronized (dispatcher) {
      for (int i = 0; i < events.size(); i++) {
        Logged logged = events.get(i).logged();
        Lane lane = laneOf(open, logged.event(), true);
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

  private static Lane laneOf(Map<Integer, Partition> open, StoredEvent event, boolean openIfNew) {
    Partition partition = requireNonNull(open.get(event.partition()));
    Lane lane = partition.lanes.get(event.keyHash());
    if (lane == null) {
      lane = new Lane(partition, event.keyHash());
      lane.open = openIfNew;
      partition.lanes.put(event.keyHash(), lane);
    }
    return lane;
  }

  private static Route route(Window window, StoredEvent event) {
    try {
      return window.spec.router().route(event);
    } catch (UnreadableEvent e) {
      return new NoRoute(e);
    } catch (RuntimeException | LinkageError e) {
      return new NoRoute(
          new UnreadableEvent(
              "The class of " + event.kind().name() + " cannot be used here.", true, e));
    }
  }
}

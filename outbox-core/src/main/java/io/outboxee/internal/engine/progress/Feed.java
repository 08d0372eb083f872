package io.outboxee.internal.engine.progress;

import io.outboxee.internal.engine.delivery.Demand;
import io.outboxee.internal.engine.delivery.Demand.Beyond;
import io.outboxee.internal.engine.delivery.Dispatcher;
import io.outboxee.internal.engine.delivery.Item;
import io.outboxee.internal.engine.delivery.Window;
import io.outboxee.internal.engine.log.Tail;
import io.outboxee.internal.engine.loop.Alarm;
import io.outboxee.internal.engine.loop.Outage;
import io.outboxee.internal.engine.loop.Setback;
import io.outboxee.spi.Logged;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.spi.store.ConsumerStore.Entry;
import io.outboxee.spi.store.ParkedStore;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fills the window of one consumer from the log, and has its parked events brought back. */
final class Feed {

  private final Window window;
  private final Tail tail;
  private final Dispatcher dispatcher;
  private final Scheduler scheduler;
  private final ParkedFeed parkedFeed;
  private final Setback setback = new Setback();
  private final Outage hole;
  private @Nullable Lookahead lookahead;
  private long revision = -1;
  private int tenures = -1;

  Feed(Window window, ParkedStore parked, Tail tail, Dispatcher dispatcher, Scheduler scheduler) {
    this.window = window;
    this.tail = tail;
    this.dispatcher = dispatcher;
    this.scheduler = scheduler;
    this.parkedFeed = new ParkedFeed(window, parked, dispatcher);
    this.hole = new Outage("read the log for " + window.spec().name());
  }

  void parkedHaveChanged() {
    parkedFeed.lookAgain();
  }

  /** A consumer whose feeding fails is left out for a while, so that the others are fed. */
  void step(Entry entry, long bytes, long now, Alarm alarm) {
    setback.attempt(now, scheduler, () -> feed(entry, bytes, now, alarm));
  }

  private void feed(Entry entry, long bytes, long now, Alarm alarm) {
    if (revision != tail.head().revision()) {
      parkedFeed.followOperators(entry);
      lookahead = null;
      revision = tail.head().revision();
    }
    long end = tail.end().position();
    Demand demand = dispatcher.demand(window, bytes, end, now >= parkedFeed.dueAt());
    if (tenures != demand.tenures()) {
      tenures = demand.tenures();
      parkedFeed.lookAgain();
      lookahead = null;
      alarm.at(now);
    }
    if (demand.parked()) {
      parkedFeed.feed(entry, demand.read().keySet(), now);
    }
    if (!demand.read().isEmpty() && (demand.parked() || parkedFeed.dueAt() > now)) {
      alarm.at(parkedFeed.dueAt());
    }
    if (demand.logged() ? feedFromLog(entry, demand, now) < end : lookBeyond(entry, demand)) {
      alarm.at(now);
    }
  }

  /** Offers the log's next page, and returns the position up to which it has now been read. */
  private long feedFromLog(Entry entry, Demand demand, long now) {
    long from = demand.readUpTo();
    List<Logged> page = tail.after(from);
    if (page.isEmpty()) {
      stopAtHole(demand, from + 1, now);
      return Long.MAX_VALUE;
    }
    hole.over(now);
    List<Logged> events = taken(page, entry, demand);
    List<Item> items = new ArrayList<>(events.size());
    events.forEach(logged -> items.add(itemOf(logged)));
    dispatcher.offerLogged(window, items, parkedFeed.keysAmong(entry, events), from + page.size());
    if (from + page.size() == tail.end().position()) {
      lookahead = null;
    }
    return from + page.size();
  }

  private static List<Logged> taken(List<Logged> page, Entry entry, Demand demand) {
    List<Logged> taken = new ArrayList<>();
    for (Logged logged : page) {
      StoredEvent event = logged.event();
      if (demand.awaits(logged) && entry.interest().takes(event.kind(), event.topic())) {
        taken.add(logged);
      }
    }
    return taken;
  }

  private Item itemOf(Logged logged) {
    return Item.of(logged, window.spec().route(logged.event()));
  }

  /** Does what a full window asks for, and tells whether there is more to do at once. */
  private boolean lookBeyond(Entry entry, Demand demand) {
    if (demand.beyond() == Beyond.WAIT) {
      return false;
    }
    if (demand.beyond() == Beyond.PARK_THE_WINDOW) {
      dispatcher.spillLogged(window);
      return true;
    }
    Lookahead ahead = lookaheadFor(demand);
    List<Logged> page =
        ahead.scanned() < tail.end().position() ? tail.after(ahead.scanned()) : List.of();
    if (!page.isEmpty()) {
      List<Logged> events = taken(page, entry, demand);
      ahead.scan(page.size(), events, parkedFeed.keysAmong(entry, events));
    }
    boolean more = !page.isEmpty() && ahead.scanned() < tail.end().position();
    if (demand.beyond() == Beyond.PARK_FOR_OTHER_KEYS && ahead.hasOneAfter(demand.readUpTo())) {
      dispatcher.spillLogged(window);
      lookahead = null;
      return true;
    }
    if (demand.beyond() == Beyond.TRY_THE_NEWEST && !more) {
      long after = Math.max(demand.readUpTo(), dispatcher.takesAheadAfter(window));
      ahead.takeNewest(demand.passOver(), after).ifPresent(at -> offerAhead(at, entry, demand));
    }
    return more;
  }

  private void offerAhead(long position, Entry entry, Demand demand) {
    List<Logged> event = tail.after(position - 1).stream().limit(1).toList();
    taken(event, entry, demand).forEach(logged -> dispatcher.offerAhead(window, itemOf(logged)));
  }

  /**
   * A scan passes over the keys that were busy when it began. If the window waits for other keys,
   * it begins again once one of those is free.
   */
  private Lookahead lookaheadFor(Demand demand) {
    Lookahead known = lookahead;
    boolean outdated =
        known == null
            || known.scanned() < demand.readUpTo()
            || (demand.beyond() == Beyond.PARK_FOR_OTHER_KEYS
                && !known.beganWithOnly(dispatcher.keys(window, false)));
    if (known == null || outdated) {
      known = new Lookahead(demand.readUpTo(), dispatcher.keys(window, false));
      lookahead = known;
    }
    return known;
  }

  /**
   * No event is ever passed over. The partitions are claimed anew, and stand still if it remains.
   */
  private void stopAtHole(Demand demand, long position, long now) {
    hole.failed(
        new IllegalStateException(
            "Position "
                + position
                + " is missing. If the log was changed by hand, restore it or remove the consumer."),
        now);
    tail.markStale();
    dispatcher.drop(window, demand.read().keySet());
  }
}

package io.outboxee.internal.engine;

import io.outboxee.EventPage;
import io.outboxee.EventSearch;
import io.outboxee.EventSummary;
import io.outboxee.spi.KeptMessage;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.spi.store.LogStore;
import io.outboxee.spi.store.Session;
import io.outboxee.support.Summaries;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Erases events, following the way that they take: from staged through delayed and the log to
 * parked. So none can move to a place that has been searched already. It may be repeated.
 */
final class Eraser {

  private final Pump pump;
  private final Session session;
  private final Search search;
  private final Scheduler scheduler;
  private final Duration dedupWindow;
  private volatile List<KeptMessage.Reader> readers = List.of();

  Eraser(Pump pump, Scheduler scheduler, Duration dedupWindow) {
    this.pump = pump;
    this.session = pump.session;
    this.search = new Search(pump);
    this.scheduler = scheduler;
    this.dedupWindow = dedupWindow;
  }

  void readKeptWith(List<KeptMessage.Reader> readers) {
    this.readers = List.copyOf(readers);
  }

  long erase(EventSearch which) {
    requireIdOrKey(which);
    // Kept messages go first, since a retry makes a staged event of one.
    long erased = readers.isEmpty() ? 0 : eraseKept(which);
    sequenceAll();
    int batch;
    do {
      batch = pump.requests.call(() -> session.repairs().eraseDelayed(which));
      erased += batch;
    } while (batch > 0);
    erased += eraseAll(which, rest -> search.find(rest, LogStore.PAGE));
    erased += eraseParked(which);
    if (which.topic() != null) {
      // A call that failed during an earlier erasure has left its error on a tombstone.
      eraseParked(which.topic(StoredEvent.ERASED));
    }
    // This node has dropped its own copies by the time that it serves another request.
    pump.requests.run(() -> {});
    return erased;
  }

  private static void requireIdOrKey(EventSearch which) {
    EventSearch all = EventSearch.all();
    boolean bounded =
        !which.from().equals(all.from())
            || !which.until().equals(all.until())
            || which.upTo() != all.upTo();
    if (bounded || (which.id() == null && which.key() == null)) {
      throw new IllegalArgumentException(
          "An erasure needs an id or a key. It may have a topic too, but no time or position.");
    }
  }

  /** Each is read in full, since nothing outside its payload says whose it is. */
  private long eraseKept(EventSearch which) {
    sequenceAll();
    var erased = new AtomicLong();
    search.forEachOfType(
        KeptMessage.KIND.name(),
        logged -> {
          StoredEvent kept = logged.event();
          if (!kept.topic().equals(StoredEvent.ERASED)
              && readers.stream().anyMatch(reader -> reader.fits(kept, which))) {
            pump.requests.run(() -> session.repairs().erase(Set.of(logged.position())));
            erased.incrementAndGet();
          }
        });
    return erased.get();
  }

  private void sequenceAll() {
    boolean staged;
    do {
      staged = pump.requests.call(this::sequence);
    } while (staged);
  }

  private boolean sequence() {
    return session
        .log()
        .sequence(pump.tail.end(), scheduler.random().nextLong(), dedupWindow, 0)
        .again();
  }

  private long eraseParked(EventSearch which) {
    return eraseAll(
        which, rest -> Summaries.page(search.parked(rest, LogStore.PAGE), LogStore.PAGE));
  }

  private long eraseAll(EventSearch which, Function<EventSearch, EventPage> pages) {
    long erased = 0;
    for (OptionalLong upTo = OptionalLong.of(which.upTo()); upTo.isPresent(); ) {
      EventPage page = pages.apply(which.upTo(upTo.getAsLong()));
      List<EventSummary> events = Search.exactly(which, page.events());
      Set<Long> positions = events.stream().map(EventSummary::position).collect(Collectors.toSet());
      if (!positions.isEmpty()) {
        pump.requests.run(() -> session.repairs().erase(positions));
      }
      erased += events.stream().filter(event -> !event.erased()).count();
      upTo = page.next();
    }
    return erased;
  }
}

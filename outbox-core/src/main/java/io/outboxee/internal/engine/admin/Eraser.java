package io.outboxee.internal.engine.admin;

import io.outboxee.EventPage;
import io.outboxee.EventSearch;
import io.outboxee.EventSummary;
import io.outboxee.internal.engine.loop.Requests;
import io.outboxee.spi.KeptMessage;
import io.outboxee.spi.Mark;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.spi.store.LogStore;
import io.outboxee.spi.store.OperatorSession;
import io.outboxee.spi.store.StoreException;
import io.outboxee.support.Summaries;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Erases events. It searches the places that an event passes through in the event's own order:
 * staged, delayed, the log, parked. So no event can move to a place that has been searched already.
 * An erasure that was cut short may be repeated.
 */
final class Eraser {

  private final RequestLoop loop;
  private final Leftovers leftovers;
  private final Operations.Node node;
  private final Search search;
  private final Scheduler scheduler;
  private final Duration dedupWindow;
  private volatile List<KeptMessage.Reader> readers = List.of();

  Eraser(
      RequestLoop loop,
      Leftovers leftovers,
      Operations.Node node,
      Scheduler scheduler,
      Duration dedupWindow) {
    this.loop = loop;
    this.leftovers = leftovers;
    this.node = node;
    this.search = new Search(loop);
    this.scheduler = scheduler;
    this.dedupWindow = dedupWindow;
  }

  void readKeptWith(List<KeptMessage.Reader> readers) {
    this.readers = List.copyOf(readers);
  }

  long erase(EventSearch which) {
    requireIdOrKey(which);
    node.awaitPrepared();
    // Kept messages go first, since a retry makes a staged event of one.
    long erased = readers.isEmpty() ? 0 : eraseKept(which);
    sequenceAll();
    int batch;
    do {
      batch = loop.call(session -> session.repairs().eraseDelayed(which));
      erased += batch;
    } while (batch > 0);
    erased += eraseAll(which, rest -> search.find(rest, LogStore.PAGE));
    erased += eraseParked(which);
    if (which.topic() != null) {
      // A call that failed during an earlier erasure has left its error on a tombstone.
      eraseParked(which.topic(StoredEvent.ERASED));
    }
    leftovers.deleteAllOn(loop);
    if (!node.catchUp(Requests.TIMEOUT)) {
      throw new StoreException(
          "The events are erased in the database, but this node may still have them in memory,"
              + " because it cannot read the database now. Repeat the erasure to be sure.",
          null);
    }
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

  /** Reads each kept message in full, because only its payload has the id and the key. */
  private long eraseKept(EventSearch which) {
    sequenceAll();
    var erased = new AtomicLong();
    search.forEachOfType(
        KeptMessage.KIND.name(),
        logged -> {
          StoredEvent kept = logged.event();
          if (!kept.topic().equals(StoredEvent.ERASED)
              && readers.stream().anyMatch(reader -> reader.fits(kept, which))) {
            loop.execute(session -> session.repairs().erase(Set.of(logged.position())));
            erased.incrementAndGet();
          }
        });
    return erased.get();
  }

  private void sequenceAll() {
    boolean staged;
    do {
      staged = loop.call(this::sequence);
    } while (staged);
  }

  private boolean sequence(OperatorSession session) {
    return session
        .log()
        .sequence(Mark.START, scheduler.random().nextLong(), dedupWindow, 0)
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
        loop.execute(session -> session.repairs().erase(positions));
      }
      erased += events.stream().filter(event -> !event.erased()).count();
      upTo = page.next();
    }
    return erased;
  }
}

package io.outboxee.internal.engine.progress;

import io.outboxee.internal.engine.delivery.Dispatcher;
import io.outboxee.internal.engine.delivery.Saves.Save;
import io.outboxee.internal.engine.delivery.Window;
import io.outboxee.internal.engine.log.Tail;
import io.outboxee.internal.engine.loop.Alarm;
import io.outboxee.spi.Mark;
import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.spi.store.Checkpoint;
import io.outboxee.spi.store.ConsumerStore.Entry;
import io.outboxee.spi.store.CursorStore;
import io.outboxee.spi.store.ParkedStore;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Feeds every window that has room, and saves the checkpoints.
 *
 * <p>It feeds only while no checkpoint is in doubt. So a key's parked events are either known to
 * its lane or saved, and no new event can overtake them.
 */
public final class Progress {

  private static final Logger LOG = System.getLogger(Progress.class.getName());

  /** What all windows together may hold, but for the page that each takes last. */
  private static final long BYTES = 32 << 20;

  private final CursorStore cursors;
  private final ParkedStore parked;
  private final Tail tail;
  private final Dispatcher dispatcher;
  private final Scheduler scheduler;
  private final Map<Window, Feed> feeds = new HashMap<>();

  /** The checkpoints whose fate is not known yet, and the end of the log when they were taken. */
  private List<Save> inDoubt = List.of();

  private Mark seen = Mark.START;

  /** Works on the pump's connection. */
  public Progress(
      CursorStore cursors,
      ParkedStore parked,
      Tail tail,
      Dispatcher dispatcher,
      Scheduler scheduler) {
    this.cursors = cursors;
    this.parked = parked;
    this.tail = tail;
    this.dispatcher = dispatcher;
    this.scheduler = scheduler;
  }

  /** Gives each consumer at most a page of events. */
  public void feed(Map<Window, Entry> consumers, long now, Alarm alarm) {
    feeds.keySet().retainAll(consumers.keySet());
    consumers.forEach(
        (window, entry) ->
            feeds
                .computeIfAbsent(
                    window, key -> new Feed(window, parked, tail, dispatcher, scheduler))
                .step(entry, BYTES / consumers.size(), now, alarm));
  }

  /** Saves the checkpoints that are due, of all consumers in one transaction. */
  public void save(Collection<Window> windows, Alarm alarm) {
    inDoubt = dispatcher.takeCheckpoints(windows, alarm);
    seen = tail.end();
    resume();
  }

  /** Repeats a save that failed, exactly as it was, or throws. It must come first in each step. */
  public void resume() {
    List<Checkpoint> refused =
        inDoubt.isEmpty()
            ? List.of()
            : cursors.save(seen, inDoubt.stream().map(Save::checkpoint).toList());
    for (Window window : dispatcher.saved(inDoubt, refused)) {
      Optional.ofNullable(feeds.get(window)).ifPresent(Feed::parkedHaveChanged);
    }
    inDoubt = List.of();
    if (!refused.isEmpty()) {
      LOG.log(
          Level.WARNING,
          "This node has lost {0} partitions; their new owners may repeat events",
          refused.size());
      tail.forget();
      tail.markStale();
    }
  }
}

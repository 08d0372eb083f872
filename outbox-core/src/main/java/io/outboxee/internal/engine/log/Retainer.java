package io.outboxee.internal.engine.log;

import io.outboxee.internal.engine.loop.Alarm;
import io.outboxee.internal.engine.loop.Outage;
import io.outboxee.spi.store.LogStore;
import io.outboxee.spi.store.StoreException;
import io.outboxee.support.EngineSettings;
import java.time.Duration;

/** Trims the log and the given ids, a bounded batch in each step. */
final class Retainer {

  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);

  private final LogStore log;
  private final Tail tail;
  private final EngineSettings settings;
  private final Outage outage = new Outage("delete old events");
  private final long pause;
  private long dueAt;

  Retainer(LogStore log, Tail tail, EngineSettings settings) {
    this.log = log;
    this.tail = tail;
    this.settings = settings;
    Duration retention = settings.retention();
    this.pause =
        Math.min(
            LONGEST_PAUSE.toMillis(),
            retention == null ? Long.MAX_VALUE : retention.toMillis() / 2);
  }

  void step(long now, Alarm alarm) {
    if (now >= dueAt) {
      dueAt = now + pause;
      try {
        Duration retention = settings.retention();
        boolean purged = retention != null && log.purge(retention);
        if (log.forgetIds(settings.dedupWindow()) || purged) {
          dueAt = now;
          tail.markStale();
        }
        outage.over(now);
      } catch (StoreException e) {
        outage.failed(e, now);
      }
    }
    alarm.at(dueAt);
  }
}

package io.outboxee.internal.engine;

import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.spi.store.ParkedStore;
import java.util.List;

/**
 * Fills the windows that have room, from the log and from the parked events. It runs on the pump's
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

  private final LogFeeder log;
  private final ParkedFeeder parked;
  private final Dispatcher dispatcher;
  private final Scheduler scheduler;

  Feeder(ParkedStore parked, Tail tail, Dispatcher dispatcher, Scheduler scheduler) {
    this.log = new LogFeeder(parked, tail, dispatcher);
    this.parked = new ParkedFeeder(parked, dispatcher);
    this.dispatcher = dispatcher;
    this.scheduler = scheduler;
  }

  void step(List<LiveConsumer> consumers, long now, Alarm alarm) {
    for (LiveConsumer consumer : consumers) {
      consumer.feeding.attempt(
          now, scheduler, () -> feed(consumer, BYTES / consumers.size(), now, alarm));
    }
  }

  private void feed(LiveConsumer consumer, long bytes, long now, Alarm alarm) {
    Window window = consumer.window;
    OpenPartitions open;
    boolean wantsParked;
    boolean wantsLog;
    synchronized (dispatcher) {
      open = new OpenPartitions(window);
      window.logRoom.limitBytes(bytes);
      window.parkedRoom.limitBytes(bytes / 2);
      window.awaited.clear();
      wantsParked =
          !open.isEmpty() && now >= consumer.parkedDueAt && window.hasRoom(window.parkedRoom);
      wantsLog = log.hasMore(open) && window.hasRoom(window.logRoom);
      spillIfStarved(consumer, now);
    }
    if (wantsParked) {
      parked.feed(consumer, open, now);
    }
    if (wantsLog) {
      log.feed(consumer, open, now);
    }
    if (wantsParked || wantsLog) {
      dispatcher.recruit();
    }
    if (wantsLog && log.hasMore(open)) {
      alarm.at(now);
    }
    if (!open.isEmpty() && (wantsParked || consumer.parkedDueAt > now)) {
      alarm.at(consumer.parkedDueAt);
    }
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
}

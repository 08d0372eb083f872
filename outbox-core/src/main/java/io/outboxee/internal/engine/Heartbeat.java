package io.outboxee.internal.engine;

import io.outboxee.internal.engine.cluster.Cluster;
import io.outboxee.internal.engine.log.Tail;
import io.outboxee.internal.engine.loop.Outage;
import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.spi.store.Session;
import io.outboxee.spi.store.StoreException;
import java.time.Duration;
import java.util.Optional;

/**
 * The loop on the second connection. It renews the lease, so that slow work of the pump cannot cost
 * it, and between renewals it listens for other nodes.
 */
final class Heartbeat implements Scheduler.Step {

  private static final long LISTEN_MILLIS = 250;
  private static final long RETRY_MILLIS = 250;
  private static final long STUCK_MILLIS = 60_000;

  private final Session session;
  private final Scheduler scheduler;
  private final Duration length;
  private final Pump pump;
  private final Cluster cluster;
  private final Tail tail;
  private final Runnable wakePump;
  private final Outage outage = new Outage("renew its lease");
  private long renewAt;

  Heartbeat(
      Session session,
      Scheduler scheduler,
      Duration length,
      Pump pump,
      Cluster cluster,
      Tail tail,
      Runnable wakePump) {
    this.session = session;
    this.scheduler = scheduler;
    this.length = length;
    this.pump = pump;
    this.cluster = cluster;
    this.tail = tail;
    this.wakePump = wakePump;
  }

  @Override
  public long run() {
    if (!pump.isPrepared()) {
      return RETRY_MILLIS;
    }
    try {
      renew();
      boolean signals = session.hasSignals();
      tail.signalsWork(signals);
      long wait = Math.max(1, renewAt - scheduler.now());
      if (signals && session.awaitSignal(Math.min(wait, LISTEN_MILLIS))) {
        tail.markStale();
        wakePump.run();
      }
      outage.over(scheduler.now());
      return signals ? 0 : wait;
    } catch (StoreException e) {
      outage.failed(e, scheduler.now());
      tail.signalsWork(false);
      return RETRY_MILLIS;
    }
  }

  private void renew() {
    long sentAt = scheduler.now();
    if (sentAt < renewAt) {
      return;
    }
    // A node whose pump is stuck lets its lease run out, so that others take over.
    if (sentAt - pump.workedAt() < Math.max(STUCK_MILLIS, length.toMillis())
        && cluster.renew(session.consumers())) {
      wakePump.run();
    }
    renewAt = sentAt + length.toMillis() / 4;
  }

  @Override
  public Optional<Session> session() {
    return Optional.of(session);
  }

  @Override
  public void close() {
    session.close();
  }
}

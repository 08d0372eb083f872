package io.outboxee.internal.engine;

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
  private final Outage outage = new Outage("renew its lease");
  private long renewAt;

  Heartbeat(Session session, Scheduler scheduler, Duration length, Pump pump) {
    this.session = session;
    this.scheduler = scheduler;
    this.length = length;
    this.pump = pump;
  }

  @Override
  public long run() {
    if (!pump.isPrepared()) {
      return RETRY_MILLIS;
    }
    try {
      renew();
      boolean signals = session.hasSignals();
      pump.tail.signalsWork(signals);
      long wait = Math.max(1, renewAt - scheduler.now());
      if (signals && session.awaitSignal(Math.min(wait, LISTEN_MILLIS))) {
        pump.tail.markStale();
        pump.wake();
      }
      outage.over(scheduler.now());
      return signals ? 0 : wait;
    } catch (StoreException e) {
      outage.failed(e, scheduler.now());
      pump.tail.signalsWork(false);
      return RETRY_MILLIS;
    }
  }

  private void renew() {
    long sentAt = scheduler.now();
    if (sentAt < renewAt) {
      return;
    }
    Lease lease = pump.membership.lease();
    // A node whose pump is stuck lets its lease run out, so that others take over.
    if (lease != null && sentAt - pump.workedAt() < Math.max(STUCK_MILLIS, length.toMillis())) {
      if (session.consumers().renew(lease.node, length)) {
        lease.extendTo(sentAt + length.toMillis());
      } else {
        lease.lose();
        pump.wake();
      }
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

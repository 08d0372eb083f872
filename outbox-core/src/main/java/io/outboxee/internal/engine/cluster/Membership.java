package io.outboxee.internal.engine.cluster;

import io.outboxee.internal.engine.loop.Alarm;
import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.spi.store.ConsumerStore;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** This node's row and its lease, and the eviction of other nodes. */
final class Membership {

  private final ConsumerStore store;
  private final Scheduler scheduler;
  private final Duration length;
  private final String nodeName;
  private volatile @Nullable Lease lease;
  private long node;

  /** The consumers that the store says it runs, or null if a change of them is in doubt. */
  private @Nullable Set<Long> assigned = Set.of();

  /** When it last reached the database, and since when it has done so without a long gap. */
  private volatile long reachedAt;

  private volatile long reachedSince = Alarm.NEVER;

  Membership(ConsumerStore store, Scheduler scheduler, Duration length, String nodeName) {
    this.store = store;
    this.scheduler = scheduler;
    this.length = length;
    this.nodeName = nodeName;
    this.node = scheduler.random().nextLong();
  }

  @Nullable Lease lease() {
    return lease;
  }

  boolean hasLostLease() {
    Lease held = lease;
    return held != null && held.isLost();
  }

  /** Tells the others which consumers this node runs, and says whether that had changed. */
  boolean assign(Set<Long> running) {
    if (running.equals(assigned)) {
      return false;
    }
    if (lease == null) {
      long sentAt = scheduler.now();
      store.join(node, nodeName, length);
      lease = new Lease(node, sentAt + length.toMillis());
    }
    assigned = null;
    store.assign(node, running);
    assigned = running;
    return true;
  }

  void leave() {
    Lease last = lease;
    if (last != null) {
      last.lose();
      store.leave(last.node);
      node = scheduler.random().nextLong();
      assigned = Set.of();
      lease = null;
    }
  }

  /** For the heartbeat's thread. Tells whether the lease was lost. */
  boolean renew(ConsumerStore own) {
    Lease held = lease;
    long sentAt = scheduler.now();
    if (held == null) {
      return false;
    }
    boolean renewed = own.renew(held.node, length);
    reached();
    if (renewed) {
      held.extendTo(sentAt + length.toMillis());
    } else {
      held.lose();
    }
    return !renewed;
  }

  /**
   * Evicts the nodes whose lease has run out, and tells whether it did. An outage ends every lease,
   * so a node evicts only when it has itself reached the database for a whole lease. By then each
   * of the others that lives has renewed.
   */
  boolean evictIfDue(boolean anyExpired) {
    if (lease == null) {
      reached(); // It renews nothing, so the pump's own step must count.
    }
    long now = scheduler.now();
    if (!anyExpired || isLongGap(now) || now - reachedSince < length.toMillis()) {
      return false;
    }
    long since = reachedSince;
    reachedSince = now; // If the eviction fails, the database may be refusing renewals too.
    store.evict();
    reachedSince = since;
    return true;
  }

  private void reached() {
    long now = scheduler.now();
    reachedSince = isLongGap(now) ? now : Math.min(reachedSince, now);
    reachedAt = now;
  }

  /** Nodes renew four times in a lease, so a shorter outage than this ends none. */
  private boolean isLongGap(long now) {
    return now - reachedAt >= length.toMillis() * 3 / 4;
  }
}

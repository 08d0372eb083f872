package io.outboxee.internal.event;

import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;

/** Unique values without a lock: a counter behind a random start, which differs on each node. */
final class Ids {

  private final UUID start = UUID.randomUUID();
  private final AtomicLong count = new AtomicLong(start.getLeastSignificantBits());

  /** An id in the form of a random UUID. */
  String nextId() {
    long variant = Long.MIN_VALUE;
    return new UUID(start.getMostSignificantBits(), variant | (count.incrementAndGet() << 2 >>> 2))
        .toString();
  }

  /** A well-spread hash for an event without a key. No two are equal on one node. */
  long nextKeyHash() {
    return new SplittableRandom(start.getMostSignificantBits() ^ count.incrementAndGet())
        .nextLong();
  }
}

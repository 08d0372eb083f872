package io.outboxee.internal.event;

import io.outboxee.spi.StoredEvent;
import io.outboxee.support.Limits;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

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

  /** The hash of a key. Events without one get well-spread hashes, no two equal on one node. */
  long keyHash(@Nullable String key) {
    if (key != null) {
      return StoredEvent.hash(Limits.text("The key", key));
    }
    return new SplittableRandom(start.getMostSignificantBits() ^ count.incrementAndGet())
        .nextLong();
  }
}

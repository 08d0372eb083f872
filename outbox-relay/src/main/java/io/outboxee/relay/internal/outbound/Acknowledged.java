package io.outboxee.relay.internal.outbound;

import io.outboxee.Delivery;
import io.outboxee.spi.StoredEvent;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The events that a target acknowledged in a batch that then failed. The engine retries the whole
 * batch, and to send these again would put them behind later events of their keys. Forgetting one
 * only costs a repeat. Safe on any thread.
 */
final class Acknowledged {

  private static final int CAPACITY = 10_000;

  /**
   * One that is not retried by then has moved to another node, and only a replay brings it back.
   */
  private static final long NANOS_KEPT = TimeUnit.MINUTES.toNanos(10);

  private final Map<Identity, Long> addedAt = new LinkedHashMap<>();

  synchronized void add(List<Delivery> events) {
    events.forEach(event -> addedAt.put(Identity.of(event), System.nanoTime()));
    for (var oldest = addedAt.keySet().iterator(); addedAt.size() > CAPACITY; oldest.remove()) {
      oldest.next();
    }
  }

  /** Forgets an event, and tells whether it was here. */
  synchronized boolean take(Delivery event) {
    Long time = addedAt.isEmpty() ? null : addedAt.remove(Identity.of(event));
    return time != null && System.nanoTime() - time < NANOS_KEPT;
  }

  /** A given id is unique only together with the rest. */
  private record Identity(
      String id, String type, @Nullable String key, @Nullable String source, Instant publishedAt) {

    static Identity of(Delivery event) {
      return new Identity(
          event.id(),
          event.type(),
          event.key(),
          event.headers().get(StoredEvent.SOURCE),
          event.publishedAt());
    }
  }
}

package io.outboxee.admin.internal.json;

import io.outboxee.ConsumerStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The status of a consumer. */
public record ConsumerJson(
    String name,
    boolean deployed,
    boolean paused,
    long pending,
    long running,
    long held,
    long retrying,
    long parked,
    long dead,
    long delivered,
    Duration oldestAge,
    @Nullable Instant lastActivity,
    List<String> owners)
    implements Body {

  public static ConsumerJson of(ConsumerStatus status) {
    return new ConsumerJson(
        status.name(),
        status.deployed(),
        status.paused(),
        status.pending(),
        status.running(),
        status.held(),
        status.retrying(),
        status.parked(),
        status.dead(),
        status.delivered(),
        status.oldestAge(),
        status.lastActivity(),
        status.owners());
  }
}

package io.outboxee.support;

import io.outboxee.spi.Settings;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a node runs.
 *
 * @param workers whether it runs consumers; if not it only publishes and streams
 * @param retention how long the log keeps finished events, or null for ever
 */
public record EngineSettings(
    boolean migrate,
    boolean workers,
    int maxTransactions,
    Duration lease,
    @Nullable Duration retention,
    Duration dedupWindow) {

  /** Reads them. */
  public static EngineSettings read(Settings settings) {
    Duration second = Duration.ofSeconds(1);
    Duration day = Duration.ofDays(1);
    Duration decade = Duration.ofDays(3650);
    return new EngineSettings(
        settings.flag("outbox.migrate", true),
        settings.flag("outbox.workers.enabled", true),
        settings.integer("outbox.max-transactions", 8, 1, 1000),
        settings.duration("outbox.lease", Duration.ofSeconds(10), second, Duration.ofHours(1)),
        settings.durationOrOff("outbox.retention", day, second, decade).orElse(null),
        settings.duration("outbox.dedup-window", day, second, decade));
  }
}

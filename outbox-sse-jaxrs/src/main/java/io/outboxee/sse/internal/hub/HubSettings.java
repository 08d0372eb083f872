package io.outboxee.sse.internal.hub;

import io.outboxee.spi.Settings;
import java.time.Duration;
import java.util.Optional;

/** The settings of the hub. */
public record HubSettings(
    Duration heartbeat,
    Duration reconnectDelay,
    Optional<Duration> maxAge,
    Optional<Duration> loginMaxAge,
    int maxConnections,
    int maxWriters,
    int buffer,
    int replay,
    PerTopic<Integer> topicReplay,
    Duration replayAge) {

  private static final int MAX_REPLAY = 10_000;

  /** Reads them all; the caller checks for wrong values. */
  public static HubSettings read(Settings settings) {
    Duration second = Duration.ofSeconds(1);
    Duration hour = Duration.ofHours(1);
    Duration month = Duration.ofDays(30);
    return new HubSettings(
        settings.duration(
            "outbox.sse.heartbeat", Duration.ofSeconds(15), Duration.ofMillis(100), hour),
        settings.duration("outbox.sse.reconnect-delay", second, Duration.ZERO, hour),
        settings.durationOrOff("outbox.sse.max-age", Duration.ofMinutes(15), second, month),
        settings.durationOrOff("outbox.sse.login-max-age", Duration.ofMinutes(1), second, month),
        settings.integer("outbox.sse.max-connections", 20_000, 1, 1_000_000),
        settings.integer("outbox.sse.max-writers", 512, 2, 10_000),
        settings.size("outbox.sse.buffer", 1 << 20, 4 << 10, 256 << 20),
        settings.integer("outbox.sse.replay", 0, 0, MAX_REPLAY),
        PerTopic.read(settings, "replay", key -> settings.integer(key, 0, 0, MAX_REPLAY)),
        settings.duration("outbox.sse.replay-age", Duration.ofMinutes(5), second, month));
  }

  /** How many of a topic's notices are kept. */
  int replayOf(String topic) {
    return topicReplay.of(topic).orElse(replay);
  }
}

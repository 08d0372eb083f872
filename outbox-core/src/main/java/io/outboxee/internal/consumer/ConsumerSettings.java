package io.outboxee.internal.consumer;

import io.outboxee.spi.Settings;
import java.time.Duration;
import java.util.random.RandomGenerator;

/** How one consumer runs and retries. */
public record ConsumerSettings(
    int concurrency,
    int batchSize,
    Duration timeout,
    Duration initialDelay,
    Duration maxDelay,
    int maxAttempts) {

  /** The most calls that one consumer may run at once on a node. */
  public static final int MAX_CONCURRENCY = 1000;

  private static final ConsumerSettings DEFAULTS =
      new ConsumerSettings(
          8, 100, Duration.ofMinutes(5), Duration.ofSeconds(1), Duration.ofHours(1), 36);

  /** Reads what holds for consumers that say nothing else. */
  public static ConsumerSettings read(Settings settings) {
    return DEFAULTS.overriddenBy(settings, "outbox.");
  }

  /**
   * The settings of one consumer: its own keys win over its code, and that over these.
   *
   * @param concurrency what its code asks for, or 0
   * @param maxAttempts what its code asks for, or 0
   */
  public ConsumerSettings forConsumer(
      Settings settings, String name, int concurrency, int maxAttempts) {
    return new ConsumerSettings(
            concurrency == 0 ? this.concurrency : concurrency,
            batchSize,
            timeout,
            initialDelay,
            maxDelay,
            maxAttempts == 0 ? this.maxAttempts : maxAttempts)
        .overriddenBy(settings, "outbox.consumer." + name + ".");
  }

  private ConsumerSettings overriddenBy(Settings settings, String prefix) {
    Duration least = Duration.ofMillis(1);
    Duration most = Duration.ofDays(30);
    return new ConsumerSettings(
        settings.integer(prefix + "concurrency", concurrency, 1, MAX_CONCURRENCY),
        settings.integer(prefix + "batch-size", batchSize, 1, 1000),
        settings.duration(prefix + "timeout", timeout, least, most),
        settings.duration(prefix + "retry.initial-delay", initialDelay, least, most),
        settings.duration(prefix + "retry.max-delay", maxDelay, least, most),
        settings.integer(prefix + "retry.max-attempts", maxAttempts, 1, Integer.MAX_VALUE));
  }

  /** The wait after a failed attempt, in milliseconds: it doubles, with up to a quarter added. */
  public long delayAfter(int attempt, RandomGenerator random) {
    double delay = Math.scalb((double) initialDelay.toMillis(), Math.min(attempt - 1, 60));
    return (long) Math.min(delay * (1 + random.nextDouble() / 4), (double) maxDelay.toMillis());
  }
}

package io.outboxee.internal.consumer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.spi.Settings;
import io.outboxee.support.EngineSettings;
import java.time.Duration;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsReadersTest {

  private static final Duration DAY = Duration.ofDays(1);

  @Test
  void theDefaults() {
    Settings none = Settings.of(Map.of());

    assertThat(EngineSettings.read(none))
        .isEqualTo(new EngineSettings(true, true, 8, Duration.ofSeconds(10), DAY, DAY));
    assertThat(ConsumerSettings.read(none))
        .isEqualTo(
            new ConsumerSettings(
                8, 100, Duration.ofMinutes(5), Duration.ofSeconds(1), Duration.ofHours(1), 36));
  }

  @Test
  void theEngineTakesVariablesAndPlainWords() {
    Settings settings =
        Settings.of(
            Map.of(
                "OUTBOX_WORKERS_ENABLED", "no",
                "outbox.migrate", "False ",
                "outbox.max_transactions", "2",
                "outbox.lease", "30 seconds",
                "outbox.retention", "off",
                "outbox.dedup-window", "P7D"));

    assertThat(EngineSettings.read(settings))
        .isEqualTo(
            new EngineSettings(false, false, 2, Duration.ofSeconds(30), null, Duration.ofDays(7)));
  }

  @Test
  void aConsumersKeysWinOverItsCodeAndThatOverTheGeneralKeys() {
    Settings settings =
        Settings.of(
            Map.of(
                "outbox.concurrency", "2",
                "outbox.retry.max-attempts", "3",
                "outbox.timeout", "1m",
                "OUTBOX_CONSUMER_SEND_RECEIPT_CONCURRENCY", "20"));
    ConsumerSettings general = ConsumerSettings.read(settings);

    assertThat(general.forConsumer(settings, "send-receipt", 4, 5))
        .extracting("concurrency", "maxAttempts", "timeout")
        .containsExactly(20, 5, Duration.ofMinutes(1));
    assertThat(general.forConsumer(settings, "other", 0, 0)).isEqualTo(general);
  }

  @ParameterizedTest
  @CsvSource({
    "outbox.lease, 10",
    "outbox.lease, 500ms",
    "outbox.max-transactions, 0",
    "outbox.retention, 0s",
    "outbox.batch-size, 1001",
    "outbox.retry.max-attempts, many"
  })
  void aWrongValueIsRefusedByItsKey(String key, String value) {
    Settings settings = Settings.of(Map.of(key, value));
    EngineSettings.read(settings);
    ConsumerSettings.read(settings);

    assertThatThrownBy(settings::check).hasMessageStartingWith(key + " is '" + value + "'. Set it");
  }

  @Test
  void retriesDoubleWithJitterUpToTheLongestDelay() {
    ConsumerSettings settings = ConsumerSettings.read(Settings.of(Map.of()));
    Random random = new Random(1);

    assertThat(settings.delayAfter(1, random)).isBetween(1000L, 1250L);
    assertThat(settings.delayAfter(4, random)).isBetween(8000L, 10_000L);
    assertThat(settings.delayAfter(Integer.MAX_VALUE, random)).isEqualTo(3_600_000L);
  }
}

package io.outboxee.cdi.internal.telemetry;

import io.outboxee.spi.Settings;
import java.time.Duration;

/** The settings of telemetry. */
public record TelemetrySettings(boolean metrics, Duration interval, boolean tracing) {

  /** Reads them all; the caller checks for wrong values. */
  public static TelemetrySettings read(Settings settings) {
    // WildFly makes spans even while OpenTelemetry is off, and each would be stored with its event.
    boolean on = settings.text("otel.sdk.disabled").filter("false"::equalsIgnoreCase).isPresent();
    return new TelemetrySettings(
        settings.flag("outbox.metrics.enabled", true),
        settings.duration(
            "outbox.metrics.interval",
            Duration.ofSeconds(15),
            Duration.ofMillis(100),
            Duration.ofHours(1)),
        settings.flag("outbox.tracing.enabled", on));
  }
}

package io.outboxee.cdi.internal.telemetry;

import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.api.metrics.DoubleHistogram;
import io.opentelemetry.api.metrics.LongCounter;
import io.opentelemetry.api.metrics.Meter;
import io.opentelemetry.api.metrics.MeterProvider;
import jakarta.enterprise.inject.spi.BeanManager;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.function.LongConsumer;

/** The metrics of the application's OpenTelemetry. */
final class OpenTelemetryMeters implements Meters {

  /** The default buckets are made for milliseconds. */
  private static final List<Double> SECONDS =
      List.of(0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0, 60.0, 600.0, 3600.0);

  private final Meter meter;

  private OpenTelemetryMeters(Meter meter) {
    this.meter = meter;
  }

  /** Empty too if OpenTelemetry is switched off, or exports no metrics. */
  static Optional<Meters> find(BeanManager manager) {
    return Telemetry.bean(manager, OpenTelemetry.class)
        .map(api -> api.getMeter(Telemetry.SCOPE))
        .filter(meter -> !meter.equals(MeterProvider.noop().get(Telemetry.SCOPE)))
        .map(OpenTelemetryMeters::new);
  }

  @Override
  public LongConsumer counter(Instrument instrument, Map<String, String> tags) {
    Attributes attributes = attributes(tags);
    LongCounter counter =
        meter
            .counterBuilder(instrument.metricName())
            .setDescription(instrument.description)
            .build();
    // A series that first appears at 1 shows no increase.
    counter.add(0, attributes);
    return amount -> counter.add(amount, attributes);
  }

  @Override
  public LongConsumer timer(Instrument instrument, Map<String, String> tags) {
    Attributes attributes = attributes(tags);
    DoubleHistogram histogram =
        meter
            .histogramBuilder(instrument.metricName())
            .setDescription(instrument.description)
            .setUnit("s")
            .setExplicitBucketBoundariesAdvice(SECONDS)
            .build();
    return nanos -> histogram.record(nanos / 1e9, attributes);
  }

  @Override
  public Runnable gauge(Instrument instrument, Map<String, String> tags, DoubleSupplier value) {
    Attributes attributes = attributes(tags);
    return meter
            .gaugeBuilder(instrument.metricName())
            .setDescription(instrument.description)
            .setUnit(instrument.kind == Instrument.Kind.AGE ? "s" : "")
            .buildWithCallback(reading -> reading.record(value.getAsDouble(), attributes))
        ::close;
  }

  @Override
  public String toString() {
    return "OpenTelemetry metrics";
  }

  private static Attributes attributes(Map<String, String> tags) {
    AttributesBuilder attributes = Attributes.builder();
    tags.forEach(attributes::put);
    return attributes.build();
  }
}

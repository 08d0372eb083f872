package io.outboxee.cdi.internal.telemetry;

import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.Unmanaged;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.function.LongConsumer;
import org.eclipse.microprofile.metrics.Metadata;
import org.eclipse.microprofile.metrics.Metric;
import org.eclipse.microprofile.metrics.MetricRegistry;
import org.eclipse.microprofile.metrics.MetricUnits;
import org.eclipse.microprofile.metrics.Tag;
import org.eclipse.microprofile.metrics.Timer;

/** The application's registry of MicroProfile Metrics. */
final class MicroProfileMeters implements Meters {

  private final MetricRegistry registry;

  private MicroProfileMeters(MetricRegistry registry) {
    this.registry = registry;
  }

  /** Liberty makes a registry only for a real injection point, and fails on a look-up. */
  static final class Injected {
    @Inject MetricRegistry registry;
  }

  static Optional<Meters> find(BeanManager manager) {
    if (manager.getBeans(MetricRegistry.class).isEmpty()) {
      return Optional.empty();
    }
    var injected = new Unmanaged<>(manager, Injected.class).newInstance().produce().inject().get();
    return Optional.of(new MicroProfileMeters(injected.registry));
  }

  @Override
  public LongConsumer counter(Instrument instrument, Map<String, String> tags) {
    return registry.counter(metadata(instrument), array(tags))::inc;
  }

  @Override
  public LongConsumer timer(Instrument instrument, Map<String, String> tags) {
    Timer timer = registry.timer(metadata(instrument), array(tags));
    return nanos -> timer.update(Duration.ofNanos(nanos));
  }

  @Override
  public Runnable gauge(Instrument instrument, Map<String, String> tags, DoubleSupplier value) {
    Metric gauge = registry.gauge(metadata(instrument), value::getAsDouble, array(tags));
    // Not by id, which has a tag that the registry adds if the application has a name.
    return () -> registry.removeMatching((id, metric) -> metric.equals(gauge));
  }

  @Override
  public String toString() {
    return "MicroProfile Metrics";
  }

  private static Metadata metadata(Instrument instrument) {
    return Metadata.builder()
        .withName(instrument.metricName())
        .withDescription(instrument.description)
        .withUnit(instrument.kind == Instrument.Kind.AGE ? MetricUnits.SECONDS : MetricUnits.NONE)
        .build();
  }

  private static Tag[] array(Map<String, String> tags) {
    return tags.entrySet().stream()
        .map(tag -> new Tag(tag.getKey(), tag.getValue()))
        .toArray(Tag[]::new);
  }
}

package io.outboxee.cdi.internal.telemetry;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.LongConsumer;

/**
 * The series of each instrument, by topic or consumer. Each is registered with every API when it is
 * first needed. Their number is bounded, since topics may be made from data. Safe on any thread.
 */
final class Series {

  private static final String OTHER = "(other)";

  private final List<Meters> apis;
  private final Map<Instrument, Map<String, LongConsumer>> recorders = byInstrument();
  private final Map<Instrument, Map<String, List<Runnable>>> gauges = byInstrument();
  private final Warning warning = new Warning(Series.class);
  private boolean closed;

  Series(List<Meters> apis) {
    this.apis = apis;
  }

  /** Adds to a counter, or gives a timer nanoseconds. */
  void add(Instrument instrument, String subject, long amount) {
    Map<String, LongConsumer> known = of(recorders, instrument);
    LongConsumer recorder = known.get(subject);
    if (recorder == null) {
      recorder = known.get(OTHER);
    }
    (recorder == null ? register(instrument, subject) : recorder).accept(amount);
  }

  /** Adds a gauge, unless it is there or the instrument has too many. */
  synchronized void show(Instrument instrument, String subject, DoubleSupplier value) {
    Map<String, List<Runnable>> shown = of(gauges, instrument);
    if (!closed && !shown.containsKey(subject) && shown.size() < instrument.maxSeries()) {
      shown.put(subject, withEach(api -> api.gauge(instrument, instrument.tags(subject), value)));
    }
  }

  synchronized void hide(Instrument instrument, String subject) {
    List<Runnable> removals = of(gauges, instrument).remove(subject);
    if (removals != null) {
      removals.forEach(Runnable::run);
    }
  }

  /** Removes the gauges, through which the server would keep the application in memory. */
  synchronized void close() {
    closed = true;
    gauges.forEach((instrument, shown) -> shown.keySet().forEach(each -> hide(instrument, each)));
  }

  private synchronized LongConsumer register(Instrument instrument, String subject) {
    Map<String, LongConsumer> known = of(recorders, instrument);
    return known.computeIfAbsent(
        known.size() < instrument.maxSeries() ? subject : OTHER,
        name ->
            withEach(
                    api ->
                        instrument.kind == Instrument.Kind.TIMER
                            ? api.timer(instrument, instrument.tags(name))
                            : api.counter(instrument, instrument.tags(name)))
                .stream()
                .reduce(LongConsumer::andThen)
                .orElse(amount -> {}));
  }

  /** A series that an API refuses must not fail a transaction or a consumer. */
  private <T> List<T> withEach(Function<Meters, T> registration) {
    List<T> registered = new ArrayList<>();
    for (Meters api : apis) {
      try {
        registered.add(registration.apply(api));
      } catch (RuntimeException e) {
        warning.log(
            api
                + " refused a metric of the outbox, which goes on without it. If applications"
                + " share this server, give each its own mp.metrics.appName.",
            e);
      }
    }
    return registered;
  }

  private static <T> Map<Instrument, Map<String, T>> byInstrument() {
    Map<Instrument, Map<String, T>> maps = new EnumMap<>(Instrument.class);
    for (Instrument instrument : Instrument.values()) {
      maps.put(instrument, new ConcurrentHashMap<>());
    }
    return maps;
  }

  private static <T> Map<String, T> of(Map<Instrument, Map<String, T>> maps, Instrument key) {
    return Objects.requireNonNull(maps.get(key));
  }
}

package io.outboxee.cdi.internal.telemetry;

import io.outboxee.ConsumerStatus;
import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.spi.store.StoreException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** The loop that reads the consumers' status into gauges, so that a scrape runs no query. */
final class StatusMetrics implements Scheduler.Step {

  private static final Logger LOG = System.getLogger(StatusMetrics.class.getName());

  private static final Map<Instrument, ToDoubleFunction<ConsumerStatus>> GAUGES =
      Map.of(
          Instrument.PENDING,
          ConsumerStatus::pending,
          Instrument.RUNNING,
          ConsumerStatus::running,
          Instrument.HELD,
          ConsumerStatus::held,
          Instrument.RETRYING,
          ConsumerStatus::retrying,
          Instrument.PARKED,
          ConsumerStatus::parked,
          Instrument.DEAD,
          ConsumerStatus::dead,
          Instrument.OLDEST_AGE,
          status -> status.oldestAge().toMillis() / 1e3,
          Instrument.PAUSED,
          status -> status.paused() ? 1 : 0,
          Instrument.DEPLOYED,
          status -> status.deployed() ? 1 : 0);

  private final Series series;
  private final Supplier<List<ConsumerStatus>> source;
  private final Duration interval;

  /** The application's, from which a registry learns whose series it is given. */
  private final Executor context;

  private volatile Map<String, ConsumerStatus> latest = Map.of();
  private volatile long readAt = System.nanoTime();

  StatusMetrics(
      Series series, Supplier<List<ConsumerStatus>> source, Duration interval, Executor context) {
    this.context = context;
    this.series = series;
    this.source = source;
    this.interval = interval;
    series.show(Instrument.STATUS_AGE, "", () -> (System.nanoTime() - readAt) / 1e9);
  }

  @Override
  public long run() {
    try {
      List<ConsumerStatus> statuses = source.get();
      context.execute(() -> update(statuses));
    } catch (StoreException | IllegalStateException e) {
      LOG.log(Level.DEBUG, "The gauges keep their values, and the engine logs the outage", e);
    }
    return interval.toMillis();
  }

  @Override
  public void close() {}

  private void update(List<ConsumerStatus> statuses) {
    Map<String, ConsumerStatus> read =
        statuses.stream().collect(Collectors.toMap(ConsumerStatus::name, status -> status));
    for (String name : latest.keySet()) {
      if (!read.containsKey(name)) {
        GAUGES.keySet().forEach(instrument -> series.hide(instrument, name));
      }
    }
    latest = read;
    readAt = System.nanoTime();
    read.forEach(this::show);
  }

  private void show(String name, ConsumerStatus first) {
    GAUGES.forEach(
        (instrument, value) ->
            series.show(
                instrument, name, () -> value.applyAsDouble(latest.getOrDefault(name, first))));
    // A counter that first appears at 1 shows no increase.
    series.add(Instrument.DELIVERED, name, 0);
    series.add(Instrument.FAILED, name, 0);
  }
}

package io.outboxee.cdi.internal.telemetry;

import io.outboxee.OutboxAdmin;
import io.outboxee.cdi.support.Jndi;
import io.outboxee.spi.Logged;
import io.outboxee.spi.Staged;
import io.outboxee.spi.StreamMonitor;
import io.outboxee.spi.runtime.Monitor;
import io.outboxee.spi.runtime.Scheduler;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.BeanManager;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Connects a node to the APIs that its server has. Without any, it adds nothing to any path. */
public final class Telemetry {

  static final String SCOPE = "io.outboxee";

  private final TelemetrySettings settings;
  private final List<Meters> apis = new ArrayList<>();
  private final Series series;
  private final @Nullable Spans spans;
  private volatile Scheduler.@Nullable Loop loop;

  /** Looks for the APIs, and for their beans. */
  public Telemetry(TelemetrySettings settings, BeanManager manager) {
    this.settings = settings;
    if (settings.metrics() && has("org.eclipse.microprofile.metrics.MetricRegistry")) {
      MicroProfileMeters.find(manager).ifPresent(apis::add);
    }
    if (settings.metrics() && has("io.opentelemetry.api.metrics.MeterProvider")) {
      OpenTelemetryMeters.find(manager).ifPresent(apis::add);
    }
    series = new Series(apis);
    boolean traces = settings.tracing() && has("io.opentelemetry.api.trace.Tracer");
    spans = traces ? Spans.find(manager).orElse(null) : null;
  }

  /** Adds the health check, if the server has MicroProfile Health. */
  public static void addHealthCheck(AfterBeanDiscovery discovery, BooleanSupplier isPrepared) {
    if (has("org.eclipse.microprofile.health.Readiness$Literal")) {
      ReadinessCheck.add(discovery, isPrepared);
    }
  }

  /** What the engine reports to. */
  public Monitor engine() {
    Monitor metrics = apis.isEmpty() ? Monitor.NONE : new CallMetrics(series);
    return spans == null ? metrics : new Both(spans, metrics);
  }

  /** What streams report to. */
  public StreamMonitor streams() {
    return apis.isEmpty() && spans == null
        ? StreamMonitor.NONE
        : new StreamTelemetry(series, spans);
  }

  /** Counts and traces what is staged. */
  public Consumer<Staged> around(Consumer<Staged> stage) {
    Consumer<Staged> counted =
        apis.isEmpty() ? stage : stage.andThen(new PublishMetrics(series, Jndi.transactions()));
    Spans tracing = spans;
    return tracing == null ? counted : event -> tracing.send(event, counted);
  }

  /** Begins to read the consumers' status, if there are metrics to show it. */
  public void start(OutboxAdmin admin, Scheduler scheduler, Executor context) {
    if (!apis.isEmpty()) {
      var status = new StatusMetrics(series, admin::status, settings.interval(), context);
      loop = scheduler.loop("outbox-metrics", status);
    }
  }

  /** Call it after the engine has stopped, which ends a read that waits. */
  public void stop() {
    Optional.ofNullable(loop).ifPresent(Scheduler.Loop::stop);
    series.close();
  }

  /** The names of what it reports to. */
  @Override
  public String toString() {
    List<String> names =
        Stream.concat(apis.stream(), Stream.ofNullable(spans)).map(Object::toString).toList();
    return names.isEmpty() ? "none" : String.join(", ", names);
  }

  /** An application may bring an API's jar along to a server that does not implement it. */
  static <T> Optional<T> bean(BeanManager manager, Class<T> type) {
    Instance<T> found = manager.createInstance().select(type);
    return found.isResolvable() ? Optional.of(found.get()) : Optional.empty();
  }

  private static boolean has(String className) {
    try {
      Class.forName(className, false, Telemetry.class.getClassLoader());
      return true;
    } catch (ClassNotFoundException absent) {
      return false;
    }
  }

  /** Metrics are recorded within the span, so that they can name it as an exemplar. */
  private record Both(Monitor outer, Monitor inner) implements Monitor {

    @Override
    public Ending calling(String consumer, List<Logged> events) {
      Ending outerEnding = outer.calling(consumer, events);
      Ending innerEnding = inner.calling(consumer, events);
      return (result, cause) -> {
        innerEnding.ended(result, cause);
        outerEnding.ended(result, cause);
      };
    }

    @Override
    public void leaseLost() {
      inner.leaseLost();
    }
  }
}

package io.outboxee.it.telemetry;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.Postgres;
import io.outboxee.it.harness.ServerKind;
import io.outboxee.it.telemetry.load.Load;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Two copies of an application take short turns in one server: one with metrics, one without. */
class MetricsBench {

  private static final Duration TIME = Duration.ofSeconds(Long.getLong("bench.seconds", 40));
  private static final int PUBLISHERS = 8;

  /** What each publisher does in a turn. */
  private record Work(int transactions, int each) {

    int events() {
      return PUBLISHERS * transactions * each;
    }
  }

  private record Pair(double without, double with) {}

  private static final List<Work> WORKS = List.of(new Work(100, 1), new Work(5, 100));

  @AutoClose("shutdown")
  private final ExecutorService publishers = Executors.newFixedThreadPool(PUBLISHERS);

  @AutoClose private final Postgres postgres = Postgres.start();
  @AutoClose private final Collector collector = new Collector();

  @ParameterizedTest
  @EnumSource
  void metricsCostUnderThreePercentOfThroughput(ServerKind kind) {
    var server = kind.server().database(postgres.createDatabase("bench")).heap("1g").fullJit();
    try (Node with = Node.start(server, collector, "with")) {
      Node without = with.named("without");
      deploy(with, true);
      deploy(without, false);
      WORKS.forEach(work -> pairs(work, without, with, TIME));
      List<Double> costs =
          WORKS.stream().map(work -> report(kind, work, pairs(work, without, with, TIME))).toList();
      Io.await("metrics").until(() -> with.metrics().containsKey("outbox_dead consumer=count"));
      assertThat(with.metrics().get("outbox_delivered_total consumer=count")).isPositive();
      assertThat(without.metrics()).isEmpty();
      assertThat(costs).allMatch(percent -> percent < 3);
    }
  }

  /** Liberty has MicroProfile Metrics, and WildFly has OpenTelemetry. */
  private static void deploy(Node node, boolean metrics) {
    node.deployWar(
        Load.class,
        Map.of(
            "outbox.metrics.enabled",
            "" + metrics,
            "outbox.tracing.enabled",
            "false",
            "otel.sdk.disabled",
            "" + (node.server().kind() == ServerKind.LIBERTY),
            "otel.metric.export.interval",
            "15000"));
  }

  /** Which of the two goes first alternates, so that a drift favours neither. */
  private List<Pair> pairs(Work work, Node without, Node with, Duration time) {
    List<Pair> pairs = new ArrayList<>();
    for (long end = System.nanoTime() + time.toNanos(); System.nanoTime() < end; ) {
      pairs.add(new Pair(rate(without, work), rate(with, work)));
      double first = rate(with, work);
      pairs.add(new Pair(rate(without, work), first));
    }
    return pairs;
  }

  /** Events a second, from the first publish to the last delivery. */
  private double rate(Node node, Work work) {
    Callable<String> publish =
        () -> node.post("load?transactions=" + work.transactions + "&each=" + work.each);
    long began = System.nanoTime();
    Io.get(() -> publishers.invokeAll(Collections.nCopies(PUBLISHERS, publish)))
        .forEach(done -> Io.get(done::get));
    node.post("load/await?events=" + work.events());
    return 1e9 * work.events() / (System.nanoTime() - began);
  }

  /** Returns the median cost in percent, and prints it with the 95% interval of a sign test. */
  private static double report(ServerKind kind, Work work, List<Pair> pairs) {
    double[] costs =
        pairs.stream().mapToDouble(pair -> 100 * (1 - pair.with / pair.without)).sorted().toArray();
    double[] rates = pairs.stream().mapToDouble(Pair::without).sorted().toArray();
    int middle = costs.length / 2;
    int reach = (int) Math.ceil(0.98 * Math.sqrt(costs.length));
    System.out.printf(
        Locale.ROOT,
        "%s, %d events a transaction: %.0f a second without; metrics cost %.1f%% (%.1f to %.1f),"
            + " %d pairs%n",
        kind,
        work.each,
        rates[middle],
        costs[middle],
        costs[Math.max(0, middle - reach)],
        costs[Math.min(costs.length - 1, middle + reach)],
        costs.length);
    return costs[middle];
  }
}

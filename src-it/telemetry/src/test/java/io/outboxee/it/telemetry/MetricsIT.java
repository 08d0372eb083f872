package io.outboxee.it.telemetry;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.ServerKind;
import io.outboxee.it.telemetry.app.Order;
import java.io.InputStream;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MetricsIT extends OnNodes {

  @ParameterizedTest
  @EnumSource
  void followEventsFromPublishToDeliveryDeathAndBacklog(ServerKind kind) {
    Node node = node(kind);
    String name = "ship-" + kind;
    String orders = "orders?topic=" + name;
    String consumer = " consumer=" + name;
    node.post("consumers/" + name);
    node.post(orders + "&count=7&note=roll-back");
    node.post(orders + "&count=5");
    node.post(orders + "&note=secret-poison");
    node.post(orders + "&count=2");
    node.awaitMetrics(
        Map.of(
            "outbox_published_total topic=" + name, 8,
            "outbox_delivered_total" + consumer, 5,
            "outbox_failed_total" + consumer, 1,
            "outbox_consumer_duration_seconds_count" + consumer, 6,
            "outbox_delay_seconds_count" + consumer, 5,
            "outbox_paused" + consumer, 0,
            "outbox_deployed" + consumer, 1));

    node.post("consumers/" + name + "/pause");
    node.post("consumers/" + name + "/unsubscribe");
    other(kind).awaitMetrics(Map.of("outbox_deployed" + consumer, 0));
    node.post(orders + "&count=3&key=other");
    other(kind)
        .awaitMetrics(
            Map.of(
                "outbox_dead" + consumer, 1,
                "outbox_held" + consumer, 2,
                "outbox_retrying" + consumer, 0,
                "outbox_running" + consumer, 0,
                "outbox_parked" + consumer, 2,
                "outbox_pending" + consumer, 3,
                "outbox_paused" + consumer, 1));
    assertThat(other(kind).metrics().get("outbox_oldest_age_seconds" + consumer))
        .isStrictlyBetween(0.0, 600.0);
    Map<String, Double> all = node.metrics();
    for (String timer : List.of("consumer_duration", "delay")) {
      assertThat(all.get("outbox_" + timer + "_seconds_sum" + consumer))
          .isStrictlyBetween(0.0, 600.0);
    }
    assertThat(all.keySet().stream().map(key -> key.split(" ")[0]))
        .containsAll(AlertRulesIT.metricNames());

    node.post("consumers/" + name + "/remove");
    Io.await("the gauges' end").until(() -> !node.metrics().containsKey("outbox_dead" + consumer));
  }

  @Test
  void earIsMeasuredAndTracedBesideAnotherApplicationUntilItIsUndeployed() {
    cluster.nodes().parallelStream().map(node -> node.named("ear")).forEach(MetricsIT::runEar);
    Node liberty = node(ServerKind.LIBERTY);
    assertThat(liberty.named("ear").metrics()).isEmpty();
    assertThat(liberty.metrics()).containsKey("outbox_status_age_seconds");
  }

  private static void runEar(Node ear) {
    String name = ear.service();
    ear.deployEar(Order.class, SETTINGS);
    try {
      ear.post("consumers/" + name);
      ear.post("orders?topic=" + name);
      ear.awaitMetrics(
          Map.of(
              "outbox_published_total topic=" + name, 1,
              "outbox_delivered_total consumer=" + name, 1,
              "outbox_deployed consumer=" + name, 1));
      assertThat(TracesIT.named("process " + name, 1).get(0).service()).isEqualTo(name);
      assertThat(ear.health("ready").body().split("\"outbox\"", -1)).hasSize(3);
    } finally {
      ear.server().undeploy("ear.ear");
    }
  }

  @Test
  void libertyAlsoExportsThemOverOtlp() {
    node(ServerKind.LIBERTY).post("orders?topic=both&count=2");
    Io.await("the export")
        .untilAsserted(
            () ->
                assertThat(cluster.collector().metrics(node(ServerKind.LIBERTY).service()))
                    .containsEntry("outbox_published_total topic=both", 2.0));
  }

  @ParameterizedTest
  @EnumSource
  void countStreamsWithNoTagThatAClientMadeUp(ServerKind kind) throws Exception {
    Node node = node(kind);
    other(kind).post("orders?topic=stored");
    var uri = node.uri("notices?topic=news&topic=stored&topic=made-up");
    var request = HttpRequest.newBuilder(uri).header("Last-Event-ID", "nonsense").build();
    try (InputStream stream = Node.HTTP.send(request, BodyHandlers.ofInputStream()).body()) {
      int dropped = Integer.parseInt(node.post("notices"));
      assertThat(dropped).isPositive();
      node.awaitMetrics(
          Map.of(
              "outbox_stream_connections", 1,
              "outbox_stream_subscribers topic=news", 1,
              "outbox_stream_subscribers topic=stored", 1,
              "outbox_stream_resets_total", 1,
              "outbox_stream_drops_total", dropped));
      assertThat(node.metrics().keySet()).noneMatch(key -> key.contains("made-up"));
    }
    Io.await("the stream's span")
        .untilAsserted(
            () ->
                assertThat(cluster.collector().spans())
                    .filteredOn(each -> each.service().equals(node.service()))
                    .filteredOn(each -> each.span().getName().equals("subscribe"))
                    .singleElement()
                    .satisfies(
                        each -> {
                          assertThat(each.attribute("outbox.stream.topics")).contains("made-up");
                          assertThat(each.attribute("outbox.stream.resumes")).isEqualTo("true");
                          assertThat(each.span().getParentSpanId()).isNotEmpty();
                        }));
  }
}

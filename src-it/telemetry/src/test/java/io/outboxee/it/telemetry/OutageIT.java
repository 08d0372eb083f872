package io.outboxee.it.telemetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.ServerKind;
import io.outboxee.it.telemetry.app.Order;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OutageIT extends OnNodes {

  @ParameterizedTest
  @EnumSource
  void oneLineAtStartSaysWhatRunsWhere(ServerKind kind) {
    var server = node(kind).server();
    assertThat(server.log().lines().filter(line -> line.contains("Outbox EE started")))
        .first(STRING)
        .contains(server.pid() + "@", "OpenTelemetry metrics", "OpenTelemetry traces");
  }

  @ParameterizedTest
  @EnumSource
  void deadEventsFailNoProbeAndALostLeaseIsCounted(ServerKind kind) {
    Node node = node(kind);
    String name = "doomed-" + kind;
    node.post("consumers/" + name);
    node.post("orders?note=secret-poison&count=2&topic=" + name);
    node.awaitMetrics(Map.of("outbox_dead consumer=" + name, 1));
    assertUp(node);

    double lost = node.metrics().get("outbox_leases_lost_total");
    String own = "'" + node.server().pid() + "@%'";
    cluster.postgres().execute(DATABASE, "delete from shop_node where name like " + own);
    Io.await("the lost lease").until(() -> node.metrics().get("outbox_leases_lost_total") > lost);
  }

  @Test
  void outageIsLoggedTwiceAndKeepsOnlyAnApplicationThatIsNewFromBeingReady() {
    List<Node> nodes = cluster.nodes();
    cluster.postgres().kill();
    try {
      nodes.parallelStream().forEach(OutageIT::sufferOutage);
    } finally {
      cluster.postgres().restart();
    }
    nodes.parallelStream().forEach(OutageIT::recover);
  }

  private static void sufferOutage(Node node) {
    Io.await("old gauges").until(() -> node.metrics().get("outbox_status_age_seconds") > 2);
    assertUp(node);
    assertThat(lines(node, "cannot use its database")).isEqualTo(1);

    node.named("late")
        .deployWar(
            Order.class,
            Map.of(
                "outbox.metrics.enabled", "false",
                "otel.sdk.disabled", "true"));
    assertThat(node.health("ready").statusCode()).isEqualTo(503);
    assertThat(node.health("ready").body()).contains("has not reached its database");
    assertThat(node.health("live").statusCode()).isEqualTo(200);
    assertThat(node.server().log().lines().filter(line -> line.contains("Outbox EE started")))
        .last(STRING)
        .endsWith("Telemetry: none");
  }

  private static void recover(Node node) {
    Io.await("readiness").untilAsserted(() -> assertUp(node));
    Io.await("both applications").until(() -> lines(node, "can use its database again") == 2);
    assertThat(lines(node, "cannot use its database")).isEqualTo(2);
    Io.await("new gauges").until(() -> node.metrics().get("outbox_status_age_seconds") < 2);
    node.server().undeploy("late.war");
  }

  private static void assertUp(Node node) {
    assertThat(node.health("live").statusCode()).isEqualTo(200);
    var ready = node.health("ready");
    assertThat(ready.statusCode()).as(ready.body()).isEqualTo(200);
    assertThat(ready.body()).contains("\"outbox\"");
  }

  private static long lines(Node node, String text) {
    return node.server().log().lines().filter(line -> line.contains("The outbox " + text)).count();
  }
}

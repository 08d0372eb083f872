package io.outboxee.it.streams;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.harness.ServerKind;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** These servers have none of the APIs of telemetry. */
class NoTelemetryIT extends OnCluster {

  @ParameterizedTest
  @EnumSource
  void serverWithoutTheApisHearsNothingOfThem(ServerKind kind) {
    App app = cluster.app(kind);
    app.publish("projected", 1, 1);
    app.position();
    assertThat(app.server().log())
        .contains("Telemetry: none")
        .doesNotContain("internal.telemetry", "opentelemetry", "MetricRegistry", "HealthCheck");
    assertThat(app.threads("outbox-metrics")).isZero();
  }
}

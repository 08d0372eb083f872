package io.outboxee.it.streams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.ServerKind;
import io.outboxee.it.streams.client.Connection;
import io.outboxee.it.streams.client.Messages;
import io.outboxee.it.streams.client.Ticks;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AccessIT extends OnCluster {

  @ParameterizedTest
  @EnumSource
  void s6EarWithoutSettingsServesNoTopicButItsOwnResources(ServerKind kind) {
    App app = App.deployEar(cluster.app(kind).server(), "plain");
    try {
      for (String topic : List.of("ticks", "", "*")) {
        assertThat(request(app.stream(topic)).status()).isEqualTo(404);
      }
      assertThat(request(app.stream("ticks"), app.logIn("ann")).status()).isEqualTo(404);
      var messages = new Messages();
      clients.connect(app.uri("api/even?topic=ticks&user=nobody"), messages).awaitOpen();
      app.publish("ticks", 1, 2);
      assertThat(messages.await(1).get(0).data()).contains("\"n\":2");
    } finally {
      app.server().undeploy("plain.ear");
    }
  }

  @ParameterizedTest
  @EnumSource
  void s6TopicWithRolesIsDeniedToAnonymousAndToOtherRoles(ServerKind kind) {
    App app = cluster.app(kind);
    assertThat(request(app.stream("ledger")).status()).isEqualTo(401);
    assertThat(request(app.stream("quiet,ledger")).status()).isEqualTo(401);
    assertThat(request(app.stream("ledger"), app.logIn("bob")).status()).isEqualTo(403);
    assertThat(request(app.stream("ledger,unnamed"), app.logIn("ann")).status()).isEqualTo(404);
    assertThat(request(app.stream("Ledger"), app.logIn("ann")).status()).isEqualTo(404);
    assertThat(request(app.stream("audit-log"), app.logIn("ann")).status()).isEqualTo(200);
    assertThat(request(app.stream("audit.log"), app.logIn("ann")).status()).isEqualTo(404);
    var ticks = new Ticks();
    clients.connect(app.stream("quiet,ledger"), ticks, app.logIn("ann")).awaitOpen();
    app.publish("ledger", 1, 1);
    Ticks.await(List.of(ticks), 1);
  }

  @ParameterizedTest
  @EnumSource
  void connectionsAreCappedAndEndAtTheirMaximumAge(ServerKind kind) {
    var settings =
        Map.of(
            "outbox.sse.public-topics", "ticks",
            "outbox.sse.max-connections", "1",
            "outbox.sse.max-age", "4s");
    App app = App.deploy(cluster.app(kind).server(), "capped", settings);
    try {
      app.position();
      assertThat(App.send("HEAD", app.stream("ticks"), "").statusCode()).isEqualTo(200);
      Connection first = request(app.stream("ticks")).awaitOpen();
      for (Connection refused :
          List.of(request(app.stream("ticks")), request(app.uri("api/even?topic=a&user=b")))) {
        assertThat(refused.status()).isEqualTo(503);
        assertThat(Integer.parseInt(refused.header("Retry-After"))).isPositive();
      }
      Io.await("the stream's end").until(first::hasEnded);
      app.publish("ticks", 1, 2);
      var ticks = new Ticks();
      clients.connect(app.stream("ticks"), ticks, after(first.lastEventId())).awaitOpen();
      Ticks.await(List.of(ticks), 2);
    } finally {
      app.server().undeploy("capped.war");
    }
  }

  @ParameterizedTest
  @EnumSource
  void wrongSettingFailsTheDeployment(ServerKind kind) {
    var server = cluster.app(kind).server();
    assertThatThrownBy(() -> App.deploy(server, "wrong", Map.of("outbox.sse.heartbeat", "often")))
        .hasMessageContaining("outbox.sse.heartbeat is 'often'");
    server.undeploy("wrong.war");
  }
}

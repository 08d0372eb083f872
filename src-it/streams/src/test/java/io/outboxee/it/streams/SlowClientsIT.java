package io.outboxee.it.streams;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.ServerKind;
import io.outboxee.it.streams.client.Connection;
import io.outboxee.it.streams.client.Message;
import io.outboxee.it.streams.client.Messages;
import io.outboxee.it.streams.client.Ticks;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SlowClientsIT extends OnCluster {

  /** Ticks of this text that are more than a socket and a subscriber's buffer hold together. */
  private static final int FLOOD = 500;

  private static final String TEXT = "x".repeat(16_000);
  private static final String THREADS = "outbox-stream";

  @ParameterizedTest
  @EnumSource
  void s3StalledAndVanishedClientsHoldUpNobodyAndLeaveNothing(ServerKind kind) {
    App app = cluster.app(kind);
    int heap = app.heap();
    int logged = app.server().log().length();
    List<Ticks> readers = Ticks.many(5);
    List<Ticks> slow = Ticks.many(50);
    List<Connection> reading = clients.openAll(app.stream("bulk"), readers);
    List<Connection> stalled = clients.openAll(app.stream("bulk"), slow);
    stalled.forEach(Connection::stall);
    clients.openAll(app.stream("bulk,crowd"), Ticks.many(2000)).forEach(Connection::close);

    flood(app, "bulk");
    Ticks.await(readers, FLOOD);
    app.awaitSubscribers("crowd", 0);
    assertThat(app.subscribers("bulk")).as("the stalled are still there").isEqualTo(55);

    stalled.subList(0, 5).forEach(Connection::readAgain);
    Ticks.await(slow.subList(0, 5), FLOOD);
    stalled.forEach(Connection::close);
    reading.forEach(Connection::close);
    app.awaitSubscribers("bulk", 0);
    Io.await("threads").untilAsserted(() -> assertThat(app.threads(THREADS)).isLessThan(10));
    Io.await("memory")
        .pollInterval(Duration.ofSeconds(1))
        .untilAsserted(() -> assertThat(app.heap()).isLessThan(heap + 40));
    // WildFly logs UT005088 by itself for some of the connections that it finds broken.
    assertThat(app.server().log().substring(logged).lines())
        .noneMatch(line -> line.matches(".*( ERROR | E |WARN).*") && !line.contains("UT005088"));
  }

  @ParameterizedTest
  @EnumSource
  void stalledSinkOfABroadcasterHoldsUpNoOther(ServerKind kind) {
    App app = cluster.app(kind);
    List<Ticks> ticks = Ticks.many(4);
    List<Connection> sinks = clients.openAll(app.uri("api/broadcast/sinks"), ticks);
    sinks.subList(1, 4).forEach(Connection::stall);
    flood(app, "sinks");
    Ticks.await(ticks.subList(0, 1), FLOOD);
    assertThat(app.subscribers("sinks")).isEqualTo(4);
    sinks.get(1).readAgain();
    Ticks.await(ticks.subList(1, 2), FLOOD);
    sinks.forEach(Connection::close);
    app.awaitSubscribers("sinks", 0);
  }

  @ParameterizedTest
  @EnumSource
  void erasedEventNeverReachesAStalledClientWhichMissesNothingElse(ServerKind kind) {
    App app = cluster.app(kind);
    String topic = "erased-" + kind;
    URI uri = app.uri("api/all?topic=%s", topic);
    var ticks = new Ticks();
    Connection stalled = clients.connect(uri, ticks).awaitOpen();
    stalled.stall();
    var witness = new Messages();
    clients.connect(uri, witness).awaitOpen();
    App.post(app.uri("api/publish?topic=%1$s&first=9&last=9&key=%1$s", topic), MORE_THAN_A_SOCKET);
    witness.await(1);
    App.post(app.uri("api/erase?key=%s", topic), "");
    app.publish(topic, 1, 2);
    witness.await(3);

    stalled.readAgain();
    Io.await("the end of the half-sent event").until(() -> ticks.count() > 0 || stalled.hasEnded());
    clients.connect(uri, ticks, after(stalled.lastEventId()));
    Ticks.await(List.of(ticks), 2);
  }

  @ParameterizedTest
  @EnumSource
  void halfSentEventGoesOnAfterTheErasureOfAnother(ServerKind kind) {
    App app = cluster.app(kind);
    String topic = "spared-" + kind;
    var messages = new Messages();
    var witness = new Messages();
    Connection stalled = clients.connect(app.uri("api/all?topic=%s", topic), messages).awaitOpen();
    stalled.stall();
    clients.connect(app.uri("api/all?topic=%s", topic), witness).awaitOpen();
    app.publish(topic, 1, 1, MORE_THAN_A_SOCKET);
    App.post(app.uri("api/publish?topic=%1$s&first=9&last=9&key=%1$s", topic), "");
    witness.await(2);
    App.post(app.uri("api/erase?key=%s", topic), "");
    app.publish(topic, 2, 2);
    List<Message> all = witness.await(3);

    stalled.readAgain();
    assertThat(messages.await(2).equals(List.of(all.get(0), all.get(2)))).isTrue();
  }

  @ParameterizedTest
  @EnumSource
  void undeployEndsEveryStreamAndThread(ServerKind kind) {
    App main = cluster.app(kind);
    App app = App.deploy(main.server(), "leaving", Map.of("outbox.sse.public-topics", "a,b"));
    List<Connection> streams = clients.openAll(app.stream("a"), Ticks.many(100));
    List<Ticks> ticks = Ticks.many(2);
    clients.openAll(app.stream("b"), ticks).get(1).stall();
    flood(app, "b");
    Ticks.await(ticks.subList(0, 1), FLOOD);
    String threads = app.get("api/jvm/own");
    assertThat(threads).contains(",");

    app.server().undeploy("leaving.war");
    Io.await("the streams' end").until(() -> streams.stream().allMatch(Connection::hasEnded));
    Io.await("threads")
        .untilAsserted(() -> assertThat(main.get("api/jvm/alive?ids=%s", threads)).isEqualTo("0"));
  }

  private static void flood(App app, String topic) {
    for (int n = 1; n <= FLOOD; n += 20) {
      app.publish(topic, n, n + 19, TEXT);
    }
  }
}

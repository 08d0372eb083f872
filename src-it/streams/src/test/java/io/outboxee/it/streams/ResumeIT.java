package io.outboxee.it.streams;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.ServerKind;
import io.outboxee.it.streams.client.Connection;
import io.outboxee.it.streams.client.Message;
import io.outboxee.it.streams.client.Messages;
import io.outboxee.it.streams.client.Ticks;
import io.outboxee.sse.StreamEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ResumeIT extends OnCluster {

  private static final String EACH_TABLE =
      """
      do $$ declare t text; begin
        perform from brief_head for update;
        for t in select tablename from pg_tables where tablename like 'brief\\_%%' loop
          execute format('%s', t);
        end loop;
      end $$
      """;

  @Test
  void s1ClientsThatAlternateBetweenNodesUnderLoadGetEachEventOnceInOrder() {
    App app = cluster.app(ServerKind.LIBERTY);
    List<App> nodes = List.of(app, cluster.other(app));
    List<Ticks> ticks = Ticks.many(10);
    List<Connection> streams = new ArrayList<>(clients.openAll(app.stream("alternating"), ticks));
    var stop = new AtomicBoolean();
    var load =
        CompletableFuture.supplyAsync(
            () -> {
              int last = 0;
              for (; !stop.get(); last += 5) {
                nodes.get(last % 2).publish("alternating", last + 1, last + 5);
              }
              return last;
            });
    try {
      for (int round = 1; round <= 30; round++) {
        for (int i = 0; i < streams.size(); i++) {
          streams.get(i).close();
          var uri = nodes.get((round + i) % 2).stream("alternating");
          streams.set(i, clients.connect(uri, ticks.get(i), after(streams.get(i).lastEventId())));
        }
        int seen = ticks.get(0).count();
        streams.forEach(Connection::awaitOpen);
        Io.await("more ticks").until(() -> load.isDone() || ticks.get(0).count() > seen);
      }
    } finally {
      stop.set(true);
    }
    Ticks.await(ticks, load.join());
  }

  @ParameterizedTest
  @EnumSource
  void s2FutureForeignAndMalformedIdsAreReset(ServerKind kind) {
    App app = cluster.app(kind);
    app.publish("busy", 1, 1);
    for (String id : List.of("999999999-1", "1-1", "yesterday")) {
      assertResetsAndGoesOn(app, id);
    }
  }

  @ParameterizedTest
  @EnumSource
  void s2PurgedAndPreRestoreIdsAreResetButAQuietTopicResumes(ServerKind kind) {
    var settings =
        Map.of(
            "outbox.sse.public-topics", "busy,quiet",
            "outbox.sse.heartbeat", "200ms",
            "outbox.retention", "1s");
    App app = App.deploy(cluster.app(kind).server(), "brief", settings);
    try {
      var quiet = new Ticks();
      Connection quietStream = clients.connect(app.stream("quiet"), quiet).awaitOpen();
      String old = app.position();
      app.publish("busy", 1, 10);
      Io.await("the purge").until(() -> isReset(app, old));
      Io.await("a heartbeat").until(() -> quietStream.lastEventId().equals(app.position()));
      quietStream.close();
      app.publish("quiet", 1, 1);
      clients.connect(app.stream("quiet"), quiet, after(quietStream.lastEventId()));
      Ticks.await(List.of(quiet), 1);

      eachTable("create table copy_%1$I as table %1$I");
      var live = new Messages();
      clients.connect(app.stream("busy"), live, after(app.position())).awaitOpen();
      app.publish("busy", 1, 3);
      String lost = live.await(3).get(2).id();
      eachTable(
          "delete from %1$I; insert into %1$I overriding system value table copy_%1$I;"
              + " drop table copy_%1$I");
      app.publish("busy", 4, 9);
      assertThat(live.await(4).get(3).name()).isEqualTo(StreamEvent.RESET);
      assertResetsAndGoesOn(app, lost);
    } finally {
      app.server().undeploy("brief.war");
    }
  }

  @ParameterizedTest
  @EnumSource
  void streamGoesOnFromASnapshotsPositionWithSeveralTopics(ServerKind kind) {
    App app = cluster.app(kind);
    App other = cluster.other(app);
    other.publish("left", 100, 100);
    String position = app.position();
    other.publish("left", 1, 1500);
    other.publish("busy", 1, 3);
    other.publish("right", 1501, 2500);
    var ticks = new Ticks();
    var uri = app.uri("outbox/streams/left,right?after=%s", position);
    Connection first = clients.connect(uri, ticks);
    Ticks.await(List.of(ticks), 2500);
    first.close();
    other.publish("left", 2501, 2501);
    clients.connect(uri, ticks, after(first.lastEventId()));
    Ticks.await(List.of(ticks), 2501);
    assertThat(app.get("api/next?topic=right&after=%s", position)).isEqualTo("1501");
  }

  @ParameterizedTest
  @EnumSource
  void consumersPositionFollowsWhatItHasFinished(ServerKind kind) {
    App app = cluster.app(kind);
    app.publish("projected", 1, 3);
    String end = app.position();
    Io.await("the consumer")
        .untilAsserted(
            () -> assertThat(app.get("api/position?consumer=projection")).isEqualTo(end));
    assertThat(app.get("api/position?consumer=unheard-of")).contains("unheard-of");
  }

  private boolean isReset(App app, String id) {
    var messages = new Messages();
    try (Connection stream = clients.connect(app.stream("busy"), messages, after(id))) {
      return messages.await(1).get(0).name().equals(StreamEvent.RESET);
    }
  }

  private void assertResetsAndGoesOn(App app, String id) {
    var messages = new Messages();
    clients.connect(app.stream("busy"), messages, after(id));
    Message reset = messages.await(1).get(0);
    assertThat(reset.name()).as(id).isEqualTo(StreamEvent.RESET);
    app.publish("busy", 1, 1);
    assertThat(messages.await(2).get(1).name()).isEqualTo("tick");
  }

  private static void eachTable(String statements) {
    cluster.postgres.execute(Cluster.DATABASE, EACH_TABLE.formatted(statements));
  }
}

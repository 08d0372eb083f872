package io.outboxee.it.streams;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.ServerKind;
import io.outboxee.it.streams.client.Connection;
import io.outboxee.it.streams.client.Ticks;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Nothing that the application's code leaves on a thread of the hub reaches the next call. */
class CleanThreadsIT extends OnCluster {

  /** More than the hub has threads, and than the pool has connections. */
  private static final int CALLS = 25;

  @ParameterizedTest
  @EnumSource
  void listenerBeginsEachCallCleanAndItsOpenTransactionIsRolledBack(ServerKind kind) {
    App app = cluster.app(kind);
    String topic = "sloppy-listener-" + kind;
    int logged = app.server().log().length();
    App.post(app.uri("api/sloppy/listener?topic=%s", topic), "");
    app.publish(topic, 1, CALLS);
    String end = app.position();
    awaitCleanBeginnings(app, CALLS);
    awaitLogged(app, logged, "rolled back");
    assertThat(app.position()).as("its events were never committed").isEqualTo(end);
  }

  @ParameterizedTest
  @EnumSource
  void filterThatLeavesATransactionOrARequestContextFailsAlone(ServerKind kind) {
    App app = cluster.app(kind);
    int logged = app.server().log().length();
    for (String leave : List.of("transaction", "context")) {
      List<Ticks> failing = Ticks.many(CALLS);
      List<Connection> streams =
          clients.openAll(app.uri("api/sloppy/filter?topic=%1$s&leave=%1$s", leave), failing);
      app.publish(leave, 1, 1);
      awaitCleanBeginnings(app, CALLS);
      Io.await("their end").until(() -> streams.stream().allMatch(Connection::hasEnded));
      assertThat(failing).allMatch(ticks -> ticks.count() == 0);
    }
    awaitLogged(app, logged, "rolled back");
    awaitLogged(app, logged, "left a request context active");
  }

  @ParameterizedTest
  @EnumSource
  void filterThatChangesItsThreadChangesNoOtherCall(ServerKind kind) {
    App app = cluster.app(kind);
    List<Ticks> ticks = Ticks.many(1);
    clients.openAll(app.uri("api/sloppy/filter?topic=changed&leave=thread"), ticks);
    app.publish("changed", 1, CALLS);
    awaitCleanBeginnings(app, CALLS);
    Ticks.await(ticks, CALLS);
  }

  @ParameterizedTest
  @EnumSource
  void eachCallbackOfABroadcasterRunsAndBeginsClean(ServerKind kind) {
    App app = cluster.app(kind);
    request(app.uri("api/sloppy/sink"));
    awaitCleanBeginnings(app, 3);
  }

  private static void awaitCleanBeginnings(App app, int count) {
    List<String> beginnings = new ArrayList<>();
    Io.await(count + " calls")
        .until(
            () -> {
              app.get("api/sloppy/beginnings").lines().forEach(beginnings::add);
              assertThat(beginnings).allMatch("clean"::equals);
              return beginnings.size() >= count;
            });
  }

  private static void awaitLogged(App app, int from, String text) {
    Io.await(text).until(() -> app.server().log().substring(from).contains(text));
  }
}

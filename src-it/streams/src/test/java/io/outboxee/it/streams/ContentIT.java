package io.outboxee.it.streams;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.ServerKind;
import io.outboxee.it.streams.client.Connection;
import io.outboxee.it.streams.client.Message;
import io.outboxee.it.streams.client.Messages;
import io.outboxee.it.streams.client.Ticks;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ContentIT extends OnCluster {

  private static final String FORGERY = "é\r\revent: forged\r\nid: 1-1\n\ndata: 😀";

  @ParameterizedTest
  @EnumSource
  void s5LineBreaksGiveOneEventOrARefusal(ServerKind kind) {
    App app = cluster.app(kind);
    var direct = new Messages();
    var sink = new Messages();
    clients.connect(app.stream("lines"), direct).awaitOpen();
    clients.connect(app.uri("api/broadcast/lines"), sink).awaitOpen();

    var refused = App.send("POST", notice(app, "lines", FORGERY, "id"), "text");
    assertThat(refused.statusCode()).isEqualTo(400);
    assertThat(refused.body()).contains("line break");
    assertThat(App.post(notice(app, "lines", "note", FORGERY), FORGERY)).isEqualTo("2");
    app.publish("lines", 1, 1, FORGERY);

    for (Messages messages : List.of(direct, sink)) {
      List<Message> all = messages.await(2);
      assertThat(all).extracting(Message::name).containsExactly("note", "tick");
      assertThat(all.get(0).data()).isEqualTo("é\n\nevent: forged\nid: 1-1\n\ndata: 😀");
      assertThat(all.get(0).id()).contains("~%C3%A9%0D%0Devent%3A%20forged");
      assertThat(all.get(1).data()).contains("é\\r\\revent: forged\\r\\nid: 1-1\\n\\ndata: 😀");
    }
    App.post(notice(app, "lines", "note", "id"), "\nlast\n");
    assertThat(sink.await(3).get(2).data()).isEqualTo("\nlast\n");
  }

  @ParameterizedTest
  @EnumSource
  void noticeReachesThisNodeAndLeavesTheResumeExact(ServerKind kind) {
    App app = cluster.app(kind);
    var messages = new Messages();
    Connection stream = clients.connect(app.stream("notices"), messages).awaitOpen();
    App.post(notice(app, "notices", "", ""), "");
    App.post(notice(app, "notices", "progress", "job-1"), "50%");
    assertThat(messages.await(2))
        .extracting(message -> message.name() + " " + message.data())
        .containsExactly("tick {\"at\":0,\"n\":7,\"text\":\"typed\"}", "progress 50%");
    stream.close();
    app.publish("notices", 1, 2);
    var ticks = new Ticks();
    clients.connect(
        cluster.other(app).stream("notices"), ticks, after(messages.await(2).get(1).id()));
    Ticks.await(List.of(ticks), 2);
  }

  @ParameterizedTest
  @EnumSource
  void ownResourceFiltersReplayAndLiveEventsAndShowsNoHeaders(ServerKind kind) {
    App app = cluster.app(kind);
    String position = app.position();
    publishFor(app, "ann", 1, 2);
    publishFor(app, "bob", 3, 4);
    var messages = new Messages();
    var uri = app.uri("api/even?topic=orders&user=ann&after=%s", position);
    Connection stream = clients.connect(uri, messages).awaitOpen();
    publishFor(app, "bob", 5, 6);
    publishFor(app, "ann", 7, 8);

    assertThat(messages.await(2))
        .extracting(Message::data)
        .containsExactly("{\"at\":0,\"n\":2,\"text\":\"\"}", "{\"at\":0,\"n\":8,\"text\":\"\"}");
    assertThat(stream.header("X-Filtered")).isEqualTo("yes");
    assertThat(request(app.uri("api/even?user=ann")).status()).isEqualTo(400);
    for (Connection each : List.of(stream, request(app.stream("quiet")).awaitOpen())) {
      assertThat(each.header("Content-Type")).startsWith("text/event-stream");
      assertThat(each.header("Cache-Control")).contains("no-store", "no-transform");
      assertThat(each.header("X-Accel-Buffering")).isEqualTo("no");
    }
  }

  @ParameterizedTest
  @EnumSource
  void broadcastersSinksResumeAndGetAllThatWasSentBeforeItClosed(ServerKind kind) {
    App app = cluster.app(kind);
    String position = app.position();
    app.publish("legacy", 1, 2);
    var ticks = new Ticks();
    URI uri = app.uri("api/broadcast/legacy");
    Connection sink = clients.connect(uri, ticks, after(position));
    Ticks.await(List.of(ticks), 2);
    app.broadcast("legacy", 3, 1000, "");
    App.send("DELETE", uri, "");
    Io.await("the sink's end").until(sink::hasEnded);
    assertThat(ticks.count()).isEqualTo(1000);
  }

  private static URI notice(App app, String topic, String name, String id) {
    return app.uri("api/publish/notice?topic=%s&name=%s&id=%s", topic, name, id);
  }

  private static void publishFor(App app, String user, int first, int last) {
    App.post(app.uri("api/publish?topic=orders&user=%s&first=%s&last=%s", user, first, last), "");
  }
}

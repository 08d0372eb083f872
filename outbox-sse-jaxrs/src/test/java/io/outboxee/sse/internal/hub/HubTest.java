package io.outboxee.sse.internal.hub;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.spi.Mark;
import io.outboxee.sse.Notice;
import io.outboxee.sse.StreamEvent;
import io.outboxee.sse.StreamRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HubTest extends HubFixture {

  public record Order(int total) {}

  @Test
  void eventsAreFramedOnceAndWrittenTogether() {
    start();
    Client one = connect(ORDERS);
    Client other = connect(ORDERS);
    Client bytes = connect(ORDERS);
    one.keepFrames();
    other.keepFrames();
    publish("orders", 100);
    assertThat(one.data()).isEqualTo(bytes.data()).isEqualTo(numbers(1, 100));
    assertThat(one.frames.get(50)).isSameAs(other.frames.get(50));
    assertThat(bytes.writes).isEqualTo(2);
  }

  @Test
  void stalledClientDelaysNobodyAndReadsTheLogLater() {
    start("buffer=16KiB");
    Client stalled = connect(ORDERS);
    Client reader = connect(ORDERS);
    stalled.stall();
    for (int i = 0; i < 100; i++) {
      publish("orders", 20);
    }
    assertThat(reader.data()).isEqualTo(numbers(1, 2000));
    assertThat(log.reads).isZero();
    stalled.readAgain();
    threads.settle();
    assertThat(stalled.data()).isEqualTo(numbers(1, 2000));
    assertThat(log.reads).isEqualTo(2);
  }

  @Test
  void eventThatIsErasedWhileAClientIsStalledNeverReachesIt() {
    start();
    publish("orders", 3);
    var behind = new Client();
    log.onRead = behind::stall;
    hub.connect(ORDERS.after(StreamId.of(Mark.START)), Permit.PUBLIC, behind);
    threads.settle();
    log.onRead = () -> {};
    log.erase(2);
    threads.settle();
    behind.readAgain();
    threads.settle();
    assertThat(behind.data()).containsExactly("1", "3");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void eventThatIsErasedWhileAListenerHandlesAnEarlierOneNeverReachesIt(boolean live) {
    start();
    List<String> heard = new ArrayList<>();
    commit("orders", 3);
    if (!live) {
      tail();
    }
    hub.listen(
        ORDERS.after(StreamId.of(Mark.START)),
        Permit.PUBLIC,
        event -> {
          heard.add(event.data());
          if (event.data().equals("1")) {
            log.erase(2);
            threads.settle();
          }
        });
    threads.settle();
    tail();
    assertThat(heard).containsExactly("1", "3");
  }

  @Test
  void eventsLargerThanEveryBufferArrive() {
    start("buffer=4KiB");
    Client client = connect(ORDERS);
    String large = "x".repeat(4 << 20);
    log.pageSize = 1;
    for (int i = 0; i < 9; i++) {
      log.commit("orders", null, Map.of(), large);
    }
    tail();
    assertThat(client.data()).hasSize(9).allMatch(large::equals);
  }

  @Test
  void filtersApplyToLiveEventsAndToReplay() {
    start();
    Map<StreamRequest, List<Integer>> expected =
        Map.of(
            ORDERS.key("a"), List.of(1, 3),
            ORDERS.keys(List.of("a", "b")), List.of(1, 2, 3),
            ORDERS.keys(List.of()), List.of(),
            ORDERS.header("user", "ann"), List.of(1, 2, 4),
            ORDERS.header("user", "ann").header("shop", "x"), List.of(2),
            ORDERS.key("a").header("user", "ann"), List.of(1),
            ORDERS.filter(e -> e.as(Order.class).total() > 1).filter(e -> e.key() != null),
                List.of(2, 3));
    Map<StreamRequest, Client> live = new HashMap<>();
    expected.keySet().forEach(request -> live.put(request, connect(request)));
    log.commit("orders", "a", Map.of("user", "ann"), order(1));
    log.commit("orders", "b", Map.of("user", "ann", "shop", "x"), order(2));
    log.commit("orders", "a", Map.of("user", "bob", "shop", "x"), order(3));
    log.commit("orders", null, Map.of("user", "ann"), order(4));
    tail();
    expected.forEach(
        (request, totals) ->
            assertThat(live.get(request).data())
                .isEqualTo(totals.stream().map(HubTest::order).toList())
                .isEqualTo(connect(request.after(StreamId.of(Mark.START))).data()));
  }

  @Test
  void filterThatThrowsEndsItsStreamBeforeThatEvent() {
    start();
    Client client = connect(ORDERS.filter(event -> 1 / (3 - event.as(Integer.class)) < 9));
    publish("orders", 4);
    assertThat(client.closed).isTrue();
    assertThat(client.data()).containsExactly("1", "2");
    assertThat(reconnect(client).data()).containsExactly("3", "4");
  }

  @Test
  void listenerOutlivesItsFailuresAndResumesFromAnEventsPosition() {
    start();
    List<StreamEvent> heard = new ArrayList<>();
    Subscriber first =
        hub.listen(
            ORDERS.filter(event -> !event.data().equals("2")),
            Permit.PUBLIC,
            event -> {
              heard.add(event);
              throw new IllegalStateException("Expected by the test");
            });
    publish("orders", 3);
    first.close();
    publish("orders", 1);
    hub.listen(ORDERS.after(heard.get(1).position()), Permit.PUBLIC, heard::add);
    threads.settle();
    assertThat(heard).extracting(StreamEvent::data).containsExactly("1", "3", "4");
  }

  @Test
  void listenerOutlivesAnError() {
    start();
    List<String> heard = new ArrayList<>();
    hub.listen(
        ORDERS,
        Permit.PUBLIC,
        event -> {
          heard.add(event.data());
          throw new StackOverflowError("Expected by the test");
        });
    publish("orders", 2);
    assertThat(heard).containsExactly("1", "2");
  }

  @Test
  void vanishedClientsAndTheirTopicsLeaveNothingBehind() {
    start();
    Client client = connect(StreamRequest.of("orders", "made-up").key("k"));
    Client other = connect(ORDERS);
    assertThat(hub.subscribers()).isEqualTo(Map.of("orders", 2, "made-up", 1));
    client.gone = true;
    other.gone = true;
    threads.pass(HEARTBEAT);
    assertThat(client.closed).isTrue();
    assertThat(hub.subscribers()).isEmpty();
    assertThat(hub.send(Notice.text("orders", "x"), "x")).isZero();
    assertThat(threads.timers()).isZero();
  }

  @Test
  void streamEndsAtItsMaximumAgeWithItsPosition() {
    start("max-age=10s");
    Client client = connect(ORDERS);
    Client stalled = connect(ORDERS);
    stalled.stall();
    publish("other", 3);
    threads.pass(Duration.ofMillis(8999));
    assertThat(client.closed).isFalse();
    threads.pass(Duration.ofMillis(1001));
    assertThat(client.closed).isTrue();
    assertThat(client.source.lastEventId).isEqualTo(StreamId.of(log.end()));
    threads.pass(Duration.ofSeconds(5));
    assertThat(stalled.closed).isTrue();
  }

  @Test
  void capCountsConnectionsAndNotListeners() {
    start("max-connections=1");
    hub.listen(ORDERS, Permit.PUBLIC, event -> {});
    Client client = connect(ORDERS);
    assertThat(hub.isFull()).isTrue();
    assertThat(connect(ORDERS).closed).isTrue();
    assertThat(client.closed).isFalse();
    client.subscriber.close();
    assertThat(hub.isFull()).isFalse();
  }

  @Test
  void stopClosesEveryStream() {
    start();
    Client stalled = connect(ORDERS);
    stalled.stall();
    hub.stop();
    assertThat(connect(ORDERS).closed).isTrue();
    assertThat(stalled.closed).isTrue();
    assertThat(threads.timers()).isZero();
  }

  @Test
  void requestsPastALimitAreRefused() {
    assertThatThrownBy(() -> Hub.check(StreamRequest.of())).hasMessageContaining("1 to 100");
    assertThatThrownBy(() -> Hub.check(StreamRequest.of(numbers(0, 100))))
        .hasMessageContaining("101 topics");
    assertThatThrownBy(() -> Hub.check(StreamRequest.of("x".repeat(256))))
        .hasMessageContaining("1 to 255");
    assertThatThrownBy(() -> Hub.check(ORDERS.keys(numbers(0, 1000))))
        .hasMessageContaining("1000 keys");
  }

  private static String order(int total) {
    return "{\"total\":" + total + "}";
  }
}

package io.outboxee.relay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.outboxee.Envelope;
import io.outboxee.Failures;
import io.outboxee.OutboxAdmin;
import io.outboxee.relay.contract.OrderPlaced;
import io.outboxee.relay.contract.Service;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RelayTest {

  private final Recorder target = new Recorder();

  @Test
  void aRelayTakesItsTopicsAndCanBePaused() {
    try (Service shop = shop(Map.of("topics", "orders, returns", "suffix", ".v2"))) {
      OrderPlaced order = OrderPlaced.of("ann", 1);
      shop.outbox.admin().pause("relay.out");
      shop.publish(
          order, Envelope.of(order).topic("internal"), Envelope.of(order).topic("returns"));
      shop.outbox.deliver();
      assertThat(target.sends).isEmpty();

      shop.outbox.admin().resume("relay.out");
      shop.outbox.deliver();
      assertThat(target.messages())
          .extracting(Message::destination)
          .containsExactly("orders.v2", "returns.v2");
    }
    assertThat(target.closed).isTrue();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5})
  void partlyFailedBatchesSendEachEventOnceAndInOrder(long seed) {
    var random = new Random(seed);
    target.refuses = message -> random.nextInt(40) == 0;
    List<OrderPlaced> orders =
        IntStream.range(0, 300).mapToObj(i -> OrderPlaced.of("c" + random.nextInt(8), i)).toList();
    try (Service shop = shop(Map.of())) {
      shop.publish(orders.toArray());
      shop.sendAll();
    }

    assertThat(target.sends)
        .anyMatch(send -> send.size() > 1)
        .allSatisfy(send -> assertThat(send).extracting(Message::key).doesNotHaveDuplicates());
    assertThat(byCustomer(target.messages().stream().map(Recorder::order)))
        .isEqualTo(byCustomer(orders.stream()));
  }

  @Test
  void aDeadEventHoldsOnlyItsKey() {
    target.refuses = message -> Recorder.order(message).number() == 1;
    Map<String, String> settings = Service.under("outbox.relay.out.", Map.of("type", "recorder"));
    settings.put("outbox.consumer.relay.out.retry.max-attempts", "1");
    try (var shop = new Service(settings, target)) {
      shop.publish(OrderPlaced.of("ann", 1), OrderPlaced.of("ann", 2), OrderPlaced.of("bob", 3));
      shop.outbox.deliver();
      assertThat(target.messages()).extracting(Message::key).containsExactly("bob");

      target.refuses = message -> false;
      OutboxAdmin admin = shop.outbox.admin();
      admin.retry("relay.out", admin.find(Failures.dead("relay.out"), 1).get(0).position());
      shop.outbox.deliver();
      assertThat(target.messages())
          .map(each -> Recorder.order(each).number())
          .containsExactly(3, 1, 2);
    }
  }

  @Test
  void aReceivedEventIsForwardedOnRequestWithItsSourceAndId() throws Exception {
    try (Service bridge = bridge("true")) {
      Webhooks.post(
          bridge,
          OrderPlaced.cloudEvent(
              "theirs", 1, "data", Map.of("customer", "a", "number", 1, "note", "", "new", 2)));
      bridge.outbox.deliver();
    }

    assertThat(target.messages()).hasSize(1);
    Message message = target.messages().get(0);
    assertThat(message.attributes())
        .containsEntry("source", "/elsewhere")
        .containsEntry("id", "theirs")
        .doesNotContainKey("outboxheaders");
    assertThat(message.data()).contains("\"new\":2");
  }

  @Test
  void aReplyWithTheHeadersOfAReceivedEventIsRelayed() throws Exception {
    try (Service bridge = bridge("false")) {
      Webhooks.post(bridge, OrderPlaced.cloudEvent("theirs", 1, "tenant", "north"));
      bridge.outbox.deliver();
      Map<String, String> headers = bridge.deliveries.get(0).headers();
      bridge.publish(Envelope.of(OrderPlaced.of("ann", 2)).headers(headers));
      bridge.outbox.deliver();
    }

    assertThat(target.messages())
        .extracting(
            each -> each.attributes().get("source"), each -> each.attributes().get("tenant"))
        .containsExactly(tuple("/shop", "north"));
  }

  private Service shop(Map<String, String> more) {
    return new Service(Service.under("outbox.relay.out.", more, "type", "recorder"), target);
  }

  private Service bridge(String forward) {
    Map<String, String> settings =
        Service.under("outbox.relay.out.", Map.of("type", "recorder", "forward", forward));
    settings.putAll(Service.under("outbox.inbound.in.", Webhooks.ROUTE));
    return new Service(settings, target);
  }

  private static Map<String, List<OrderPlaced>> byCustomer(Stream<OrderPlaced> orders) {
    return orders.collect(Collectors.groupingBy(OrderPlaced::customer));
  }
}

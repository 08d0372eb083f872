package io.outboxee.relay.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cloudevents.CloudEvent;
import io.cloudevents.jackson.JsonFormat;
import io.outboxee.Delivery;
import io.outboxee.Envelope;
import io.outboxee.FailedEvent;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What holds for every way out and in. A transport's test extends this and supplies its broker. */
public abstract class TransportContract {

  protected static final String TRACE = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";

  private final List<Service> services = new ArrayList<>();

  /** What can be wrong with a broker. */
  public enum Fault {
    DOWN,
    SLOW,
    REJECTS,
    NO_ROUTE
  }

  /** The settings of a relay to this test's own destination. */
  protected abstract Map<String, String> relay();

  /** The settings of a route from there. */
  protected abstract Map<String, String> inbound();

  /** Makes the destination. */
  protected void createRoute() throws Exception {}

  /** Takes the place of {@link #createRoute}. Closing the result repairs the broker. */
  protected abstract AutoCloseable inflict(Fault fault) throws Exception;

  /** All that the broker has taken, as the CloudEvents SDK reads it. */
  protected abstract List<CloudEvent> taken() throws Exception;

  /** Sends a message in structured mode, as another application would. */
  protected abstract void inject(byte[] message) throws Exception;

  /** For a broker that pushes: tells it where to. */
  protected void pushTo(Service receiver) {}

  /** For a broker that pushes: has it try. */
  protected void push() {}

  /** Why messages were refused, wherever that shows. */
  protected List<String> refusals(Service receiver) {
    return receiver.kept().stream().map(FailedEvent::error).toList();
  }

  @AfterEach
  void stopServices() {
    services.forEach(Service::close);
  }

  @Test
  void theSdkReadsWhatWasCommitted() throws Exception {
    createRoute();
    Service shop = sender();
    assertThatThrownBy(
            () ->
                shop.outbox.inTransaction(
                    () -> {
                      shop.outbox.publish(OrderPlaced.of("bob", 1));
                      shop.outbox.deliver();
                      throw new IllegalStateException("Rolled back");
                    }))
        .hasMessage("Rolled back");
    var order = new OrderPlaced("ann ü/?&", 1, "\uD83D\uDCA5");
    String id =
        shop.publish(Envelope.of(order).header("tenant", "north").header("traceparent", TRACE))
            .get(0);
    shop.sendAll();

    assertThat(taken()).isNotEmpty();
    for (CloudEvent event : taken()) {
      assertThat(event.getSpecVersion()).hasToString("1.0");
      assertThat(event.getId()).isEqualTo(id);
      assertThat(event.getSource()).hasToString("/shop");
      assertThat(event.getType()).isEqualTo(OrderPlaced.TYPE);
      assertThat(event.getTime()).isBeforeOrEqualTo(shop.outbox.now().atOffset(ZoneOffset.UTC));
      assertThat(event.getDataContentType()).isEqualTo("application/json");
      assertThat(event.getExtension("partitionkey")).isEqualTo(order.customer());
      assertThat(event.getExtension("tenant")).isEqualTo("north");
      assertThat(event.getExtension("traceparent")).isEqualTo(TRACE);
      assertThat(order(event)).isEqualTo(order);
    }
  }

  @Test
  void anotherServiceGetsTheEventsAsTheyWerePublished() throws Exception {
    createRoute();
    Service shop = sender();
    Service billing = receiver();
    Map<String, String> headers =
        Map.of("traceparent", TRACE, "X-User", "é\r\nid: 7\u0085", "id", "mine", "empty", "");
    var first = new OrderPlaced("line\r\nbreak", 1, "\"\\\0\uD83D\uDCA5");
    String id = shop.publish(Envelope.of(first).headers(headers)).get(0);
    shop.publish(orders(10));
    shop.sendAll();
    awaitReceived(billing, 31);

    Delivery delivery = billing.deliveries.get(billing.received.indexOf(first));
    assertThat(delivery.id()).isEqualTo(id);
    assertThat(delivery.key()).isEqualTo(first.customer());
    assertThat(delivery.topic()).isEqualTo("orders");
    assertThat(delivery.headers())
        .containsAllEntriesOf(headers)
        .containsEntry("outbox.source", "/shop")
        .hasSize(headers.size() + 1);
    billing.received.remove(first);
    assertInOrder(billing.received, 10);
  }

  @ParameterizedTest
  @EnumSource
  void nothingCountsAsSentUntilTheBrokerHasRecovered(Fault fault) throws Exception {
    Service shop;
    try (AutoCloseable repair = inflict(fault)) {
      shop = sender();
      shop.publish(orders(3));
      shop.outbox.deliver();

      assertThat(shop.unsent()).isEqualTo(9);
      assertThat(shop.errors()).hasSize(3);
    }
    shop.sendAll();

    assertInOrder(taken().stream().map(TransportContract::order).distinct().toList(), 3);
  }

  @Test
  void anEventCountsOnceBySourceAndId() throws Exception {
    createRoute();
    Service billing = receiver();
    inject(OrderPlaced.cloudEvent("1", 1));
    inject(OrderPlaced.cloudEvent("1", 2));
    inject(OrderPlaced.cloudEvent("1", 3, "source", "/yet-another"));
    inject(OrderPlaced.cloudEvent("2", 4));
    awaitReceived(billing, 3);

    assertThat(billing.received).extracting(OrderPlaced::number).containsExactly(1, 3, 4);
    assertThat(billing.deliveries).extracting(Delivery::key).containsOnly("ann");
  }

  @Test
  void whatCannotBeReadShowsAndBlocksNothing() throws Exception {
    createRoute();
    Service billing = receiver();
    inject("{\"card\": 4111");
    inject(new byte[] {(byte) 0xff, 0, 1});
    inject(OrderPlaced.cloudEvent("1", 1, "type", OrderPlaced.class.getName()));
    inject(OrderPlaced.cloudEvent("2", 2, "data", new OrderPlaced("a", 2, "x".repeat(300_000))));
    inject(OrderPlaced.cloudEvent("3", 3));
    awaitReceived(billing, 1);

    assertThat(billing.received).containsExactly(OrderPlaced.of("ann", 3));
    assertThat(refusals(billing))
        .noneMatch(reason -> reason.contains("4111"))
        .satisfiesExactlyInAnyOrder(
            reason -> assertThat(reason).contains("not one JSON value"),
            reason -> assertThat(reason).contains("not UTF-8"),
            reason -> assertThat(reason).contains("No event class has the name"),
            reason -> assertThat(reason).contains("over the limit"));
  }

  @Test
  void aMessageIsAcknowledgedOnlyOnceItIsStored() throws Exception {
    createRoute();
    Service shop = sender();
    Service dying = receiver();
    dying.databaseIsDown = true;
    shop.publish(orders(2));
    Service.await(
        () -> {
          shop.outbox.advance(Duration.ofSeconds(15));
          push();
        },
        () -> dying.failedStores.get() >= 2);
    dying.close();

    Service billing = receiver();
    shop.sendAll();
    awaitReceived(billing, 6);

    assertInOrder(billing.received, 2);
  }

  @Test
  void aServiceThatRelaysAndReceivesOneTopicDoesNotLoop() throws Exception {
    createRoute();
    Map<String, String> both = Service.under("outbox.relay.out.", relay(), "timeout", "5m");
    both.putAll(Service.under("outbox.inbound.in.", inbound()));
    Service shop = start(both);
    pushTo(shop);
    shop.publish(OrderPlaced.of("ann", 1));
    shop.sendAll();
    long before = countTaken();
    inject(OrderPlaced.cloudEvent("theirs", 2, "partitionkey", "ann"));
    awaitReceived(shop, 2);
    shop.sendAll();

    assertThat(shop.received).extracting(OrderPlaced::number).containsExactly(1, 2);
    assertThat(countTaken()).isEqualTo(before + 1);
  }

  /** How many messages the broker has taken, with those that have been received since. */
  protected long countTaken() throws Exception {
    return taken().size();
  }

  /** An application with the relay, and with these of its keys set to these values. */
  protected Service sender(String... changes) {
    return start(Service.under("outbox.relay.out.", relay(), changes));
  }

  protected Service receiver(String... changes) {
    Service receiver = start(Service.under("outbox.inbound.in.", inbound(), changes));
    pushTo(receiver);
    return receiver;
  }

  private Service start(Map<String, String> settings) {
    var service = new Service(settings);
    services.add(service);
    return service;
  }

  protected void awaitReceived(Service receiver, int events) {
    Service.await(
        () -> {
          push();
          receiver.outbox.deliver();
        },
        () -> receiver.received.size() >= events);
  }

  protected static CloudEvent parse(byte[] json) {
    return new JsonFormat().deserialize(json);
  }

  protected static OrderPlaced order(CloudEvent event) {
    return Service.JSONB.fromJson(new String(event.getData().toBytes(), UTF_8), OrderPlaced.class);
  }

  private void inject(String message) throws Exception {
    inject(message.getBytes(UTF_8));
  }

  /** So many for each of three keys. */
  private static Object[] orders(int each) {
    return IntStream.range(0, 3 * each).mapToObj(i -> OrderPlaced.of("c" + i % 3, i / 3)).toArray();
  }

  private static void assertInOrder(List<OrderPlaced> orders, int each) {
    List<Integer> numbers = IntStream.range(0, each).boxed().toList();
    assertThat(
            orders.stream()
                .collect(
                    Collectors.groupingBy(
                        OrderPlaced::customer,
                        Collectors.mapping(OrderPlaced::number, Collectors.toList()))))
        .isEqualTo(Map.of("c0", numbers, "c1", numbers, "c2", numbers));
  }
}

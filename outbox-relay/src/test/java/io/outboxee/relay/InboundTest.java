package io.outboxee.relay;

import static io.outboxee.relay.contract.OrderPlaced.cloudEvent;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.outboxee.Delivery;
import io.outboxee.EventType;
import io.outboxee.Subscription;
import io.outboxee.relay.contract.OrderPlaced;
import io.outboxee.relay.contract.Service;
import io.outboxee.relay.internal.http.Reply;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class InboundTest {

  private static volatile boolean loaded;

  /** A class that the application has, but that is no event of it. */
  public record Bystander(String customer) {
    static {
      loaded = true;
    }
  }

  /** The event of a later version. */
  @EventType(name = "shop.order-paid", formerly = "shop.paid")
  public record OrderPaid(String customer) {}

  static Stream<Arguments> refused() {
    String deep = "[".repeat(150) + "]".repeat(150);
    String valid = cloudEvent("1", 1);
    return Stream.of(
        arguments("", "not one JSON value"),
        arguments(valid + valid, "not one JSON value"),
        arguments("[".repeat(100_000), "nested too deeply"),
        arguments("7", "no JSON object"),
        arguments("[" + valid + ", 7]", "no JSON object"),
        arguments(cloudEvent("1", 1, "specversion", "0.3"), "not 1.0"),
        arguments(cloudEvent("", 1), "has no id"),
        arguments(cloudEvent("x".repeat(256), 1), "The limit is 255"),
        arguments(cloudEvent("1", 1, "source", null), "has no source"),
        arguments(cloudEvent("1", 1, "type", Bystander.class.getName()), "No event class"),
        arguments(cloudEvent("1", 1, "outboxtopic", "payments"), "outbox.inbound.in.topics"),
        arguments(cloudEvent("1", 1, "partitionkey", "\0"), "NUL"),
        arguments(cloudEvent("1", 1, "outboxheaders", "[]"), "outboxheaders"),
        arguments(cloudEvent("1", 1, "note", "x".repeat(20_000)), "headers are over the limit"),
        arguments(cloudEvent("1", 1, "datacontenttype", "text/xml"), "not JSON"),
        arguments(cloudEvent("1", 1, "datacontenttype", " ".repeat(100_000)), "not JSON"),
        arguments(cloudEvent("1", 1, "data", null, "payload", Map.of()), "has no data"),
        arguments(cloudEvent("1", 1, "data", null, "Data", "{}"), "has no data"),
        arguments(cloudEvent("1", 1, "data", "{4111"), "cannot be read"),
        arguments(cloudEvent("1", 1, "data", null, "data_base64", "?"), "not Base64"),
        arguments(cloudEvent("1", 1, "data", Map.of("number", "4111x")), "OrderPlaced.number"),
        arguments(cloudEvent("1", 1, "data", Map.of("client", "ann", "number", 1)), "a rename"),
        arguments(
            cloudEvent("1", 1, "data", new OrderPlaced("a", 1, "x".repeat(70_000))), "max-payload"),
        arguments(valid.replace("\"ann\"", "\"\\ud800\""), "surrogate"),
        arguments(valid.replace("\"note\"", "\"deep\":" + deep + ",\"note\""), "100 levels"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource
  void refused(String message, String reason) throws Exception {
    String types = String.join(",", OrderPlaced.TYPE, Bystander.class.getName());
    try (Service billing = webhooks(Map.of("types", types))) {
      Reply reply = Webhooks.post(billing, message);
      billing.outbox.deliver();

      assertThat(reply.status()).isEqualTo(422);
      assertThat(reply.json()).contains(reason).doesNotContain("4111");
      assertThat(billing.received).isEmpty();
      assertThat(loaded).isFalse();
    }
  }

  @Test
  void messagesAreReadAsOthersWriteThem() throws Exception {
    String data = Service.JSONB.toJson(OrderPlaced.of("ann", 2));
    try (Service billing = webhooks(Map.of())) {
      Webhooks.post(
          billing, "\uFEFF\r\n" + cloudEvent("1", 1, "sampled", true, "rate", 5) + "\r\n");
      Webhooks.post(
          billing,
          cloudEvent(
              "2",
              0,
              "data",
              null,
              "datacontenttype",
              "Application/vnd.shop+JSON; charset=utf-8",
              "data_base64",
              Base64.getEncoder().encodeToString(data.getBytes(UTF_8))));
      billing.outbox.deliver();

      assertThat(billing.received).extracting(OrderPlaced::number).containsExactly(1, 2);
      assertThat(billing.deliveries.get(0).headers())
          .containsEntry("sampled", "true")
          .containsEntry("rate", "5");
    }
  }

  @Test
  void theUnsignedPathOfAWebhookCannotChangeItsTopic() throws Exception {
    try (Service billing = webhooks(Map.of("topics", "orders,returns"))) {
      String body = cloudEvent("1", 1, "outboxtopic", "orders");
      Webhooks.post(
          billing,
          "in/returns",
          Webhooks.headers(Webhooks.SECRET, Instant.now(), body),
          body.getBytes(UTF_8));
      billing.outbox.deliver();

      assertThat(billing.deliveries).extracting(Delivery::topic).containsExactly("orders");
    }
  }

  @Test
  void withSeveralTopicsAnEventMustNameItsOwn() throws Exception {
    try (Service billing = webhooks(Map.of("topics", "orders,returns"))) {
      assertThat(Webhooks.post(billing, cloudEvent("1", 1)).status()).isEqualTo(422);
      Webhooks.post(billing, cloudEvent("2", 2, "outboxtopic", "returns"));
      billing.outbox.deliver();

      assertThat(billing.deliveries).extracting(Delivery::topic).containsExactly("returns");
    }
  }

  @ParameterizedTest
  @CsvSource({"false, 422", "true, 204"})
  void aTypeThatIsNotListedIsRefusedOrSkipped(String skip, int status) throws Exception {
    try (Service billing =
        webhooks(Map.of("types", "shop.order-paid", "skip-unknown-types", skip))) {
      assertThat(Webhooks.post(billing, cloudEvent("1", 1)).status()).isEqualTo(status);
      assertThat(Webhooks.post(billing, cloudEvent("2", 2, "type", "shop.order-paid")).status())
          .as("a listed type that only a newer version knows")
          .isEqualTo(422);
      billing.outbox.deliver();

      assertThat(billing.received).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({"outboxtopic, payments", "datacontenttype, application/avro", "data,"})
  void anUnwantedTypeIsSkippedWhateverItsTopicAndItsData(String attribute, String value)
      throws Exception {
    try (Service billing = webhooks(Map.of("skip-unknown-types", "true"))) {
      String message = cloudEvent("1", 1, "type", "bank.paid", attribute, value);

      assertThat(Webhooks.post(billing, message).status()).isEqualTo(204);
    }
  }

  @Test
  void theReasonForAKeptMessageQuotesNoLineBreakOfItsType() {
    byte[] message = cloudEvent("1", 1, "type", "a\nb").getBytes(UTF_8);
    try (var billing = new Service(Service.under("outbox.inbound.in.", Webhooks.DAPR))) {
      Webhooks.postAsDapr(billing, message);
      billing.outbox.deliver();

      assertThat(billing.kept())
          .singleElement()
          .satisfies(kept -> assertThat(kept.error()).contains("a?b"));
    }
  }

  @Test
  void aKeptMessageIsDeliveredWhenItIsRetriedAfterADeployment() {
    byte[] message = cloudEvent("1", 1, "type", "shop.paid").getBytes(UTF_8);
    try (var billing = new Service(Service.under("outbox.inbound.in.", Webhooks.DAPR))) {
      Webhooks.postAsDapr(billing, message);
      Webhooks.postAsDapr(billing, message);
      billing.outbox.deliver();
      assertThat(billing.kept())
          .singleElement()
          .extracting(kept -> billing.outbox.admin().event(kept.position()).orElseThrow().json())
          .asString()
          .contains("shop.paid");

      List<OrderPaid> paid = new ArrayList<>();
      billing
          .outbox
          .subscriptions()
          .subscribe(
              Subscription.of("paid", OrderPaid.class), (event, delivery) -> paid.add(event));
      billing.outbox.admin().retry("inbound.in", billing.kept().get(0).position());
      billing.outbox.deliver();

      assertThat(paid).containsExactly(new OrderPaid("ann"));
      assertThat(billing.kept()).isEmpty();
    }
  }

  private static Service webhooks(Map<String, String> more) {
    Map<String, String> settings = new HashMap<>(Webhooks.ROUTE);
    settings.putAll(more);
    return new Service(Service.under("outbox.inbound.in.", settings));
  }
}

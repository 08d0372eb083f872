package io.outboxee.relay;

import static io.outboxee.relay.contract.OrderPlaced.cloudEvent;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.outboxee.Delivery;
import io.outboxee.EventType;
import io.outboxee.Subscription;
import io.outboxee.relay.contract.OrderPlaced;
import io.outboxee.relay.contract.Service;
import io.outboxee.relay.internal.http.Reply;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The forms in which other makes of sender write an event. */
class FormsTest {

  private static final OrderPlaced ORDER = OrderPlaced.of("ann", 1);
  private static final String DATA = Service.JSONB.toJson(ORDER);
  private static final String PLAIN =
      "{\"type\":\"%s\",\"timestamp\":\"2026-01-02T03:04:05Z\",\"data\":%s}"
          .formatted(OrderPlaced.TYPE, DATA);
  private static final Map<String, Object> SCHEMA = Map.of("type", "struct", "optional", false);

  @EventType(name = "shop.closed")
  public record Closed() {}

  @EventType(name = "shop.form")
  public record Form(Map<String, String> schema, Map<String, String> payload) {}

  @EventType(name = "shop.noted")
  public record Noted(int count, Optional<String> note, @Nullable String author) {}

  @EventType(name = "shop.opened")
  public static class Opened {
    public Optional<String> note = Optional.empty();
    public @Nullable String author;
    public int tills = 1;
  }

  private Service billing;

  @AfterEach
  void stop() {
    billing.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ",\"data\":null", ",\"datacontenttype\":\"text/plain\""})
  void anEventNeedsNoData(String more) throws Exception {
    webhooks("types", "shop.closed");
    List<Closed> closed = observe(Closed.class);
    String event = cloudEvent("1", 1, "type", "shop.closed", "data", null);

    assertThat(post(event.replaceFirst("}$", more + "}")).status()).isEqualTo(204);
    assertThat(closed).containsExactly(new Closed());
  }

  @Test
  void oneWithoutDataIsTakenByAClassThatRequiresNoField() throws Exception {
    webhooks("types", "shop.opened");
    List<Opened> opened = observe(Opened.class);

    assertThat(post(cloudEvent("1", 1, "type", "shop.opened", "data", null)).json()).isEmpty();

    assertThat(opened).extracting(event -> event.tills).containsExactly(1);
  }

  @Test
  void oneWithoutDataIsRefusedInEveryFormByAClassThatRequiresAField() throws Exception {
    webhooks("binary", "true");
    List<Reply> replies = new ArrayList<>();
    replies.add(post(cloudEvent("1", 1, "data", null)));
    replies.add(send(binary("msg_1", ""), ""));
    replies.add(send(binary("msg_1", "null"), "null"));
    billing.close();
    webhooks();
    replies.add(post("{\"type\": \"shop.order-placed\", \"data\": null}"));

    assertThat(replies)
        .allSatisfy(
            reply ->
                assertThat(reply.json())
                    .contains("422", "has no data", "OrderPlaced.customer", "@Nullable"));
  }

  @Test
  void aBrokersMessageWithoutDataIsKeptIfItsClassRequiresANumber() {
    billing = new Service(Service.under("outbox.inbound.in.", Webhooks.DAPR));
    List<Noted> notes = observe(Noted.class);

    Webhooks.postAsDapr(
        billing, cloudEvent("1", 1, "type", "shop.noted", "data", null).getBytes(UTF_8));
    billing.outbox.deliver();

    assertThat(notes).isEmpty();
    assertThat(billing.kept()).singleElement().asString().contains("Noted.count");
  }

  @Test
  void aBatchIsStoredInItsOrderAndEachOfItsEventsCountsOnce() throws Exception {
    webhooks();

    assertThat(post("[]").status()).isEqualTo(204);
    assertThat(post(batch(1, 2, 3)).status()).isEqualTo(204);
    assertThat(post(batch(3, 4)).status()).isEqualTo(204);
    assertThat(billing.received).extracting(OrderPlaced::number).containsExactly(1, 2, 3, 4);
  }

  @Test
  void aWebhooksBatchIsRefusedAsAWhole() throws Exception {
    webhooks();

    Reply reply = post("[" + cloudEvent("1", 1) + "," + cloudEvent("", 2) + "]");
    assertThat(reply.status()).isEqualTo(422);
    assertThat(reply.json()).contains("Event 2 of the batch", "has no id");
    assertThat(post(Collections.nCopies(10_001, "{}").toString()).json())
        .contains("limit is 10000 events");
    assertThat(billing.received).isEmpty();
  }

  @Test
  void ofABrokersBatchOnlyTheRefusedEventsAreKeptEachByItself() {
    billing = new Service(Service.under("outbox.inbound.in.", Webhooks.DAPR));
    String batch =
        List.of(
                cloudEvent("1", 1),
                cloudEvent("2", 2, "type", "shop.unknown"),
                cloudEvent("3", 3).replace("ann", "\\ud800"),
                cloudEvent("4", 4))
            .toString();

    Webhooks.postAsDapr(billing, batch.getBytes(UTF_8));
    billing.outbox.deliver();

    assertThat(billing.received).extracting(OrderPlaced::number).containsExactly(1, 4);
    assertThat(billing.kept())
        .satisfiesExactly(
            kept -> assertThat(kept.error()).contains("event 2 of a request", "shop.unknown"),
            kept -> assertThat(kept.error()).contains("event 3 of a request", "surrogate"));
  }

  @Test
  void svixNamesTheHeadersItsOwnWay() throws Exception {
    webhooks();
    Map<String, String> headers = new HashMap<>();
    Webhooks.headers(Webhooks.SECRET, Instant.now(), PLAIN)
        .forEach((name, value) -> headers.put(name.replace("webhook-", "svix-"), value));

    assertThat(send(headers, PLAIN + " ").status()).isEqualTo(401);
    headers.put("webhook-id", "unsigned");
    assertThat(send(headers, PLAIN).status()).isEqualTo(204);
    assertThat(billing.deliveries).extracting(Delivery::id).containsExactly("msg_1");
  }

  @Test
  void aPlainWebhookCountsOnceByItsSignedId() throws Exception {
    webhooks();

    for (String id : List.of("msg_a", "msg_a", "msg_b")) {
      assertThat(send(Webhooks.headers(id, PLAIN), PLAIN).status()).isEqualTo(204);
    }

    assertThat(billing.received).containsExactly(ORDER, ORDER);
    assertThat(billing.deliveries)
        .extracting(Delivery::id, Delivery::key)
        .containsExactly(tuple("msg_a", "ann"), tuple("msg_b", "ann"));
    assertThat(billing.deliveries.get(0).headers())
        .isEqualTo(Map.of("outbox.source", "inbound.in", "timestamp", "2026-01-02T03:04:05Z"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"type": "shop.order-placed", "customer": "ann"} | has no data
          {"type": "shop.refund", "data": {}}              | not one of outbox.inbound.in.types
          {"timestamp": 1, "data": {}}                     | has no type
          """)
  void aPlainWebhookThatIsNoEventIsRefused(String body, String reason) throws Exception {
    webhooks();

    assertThat(post(body).json()).contains("422", reason);
  }

  static Stream<Object> debeziumsWrappingIsTakenOff() {
    return Stream.of(
        DATA,
        Map.of("schema", SCHEMA, "payload", ORDER),
        Map.of("schema", Map.of("type", "string"), "payload", " " + DATA),
        "{\"schema\": null, \"payload\": " + DATA + "}");
  }

  @ParameterizedTest
  @MethodSource
  void debeziumsWrappingIsTakenOff(Object data) throws Exception {
    webhooks();
    String key = "{\"schema\":{\"type\":\"string\"},\"payload\":\"bob\"}";

    post(cloudEvent("1", 1, "data", data));
    post(cloudEvent("2", 1, "data", data, "partitionkey", key));

    assertThat(billing.received).containsExactly(ORDER, ORDER);
    assertThat(billing.deliveries).extracting(Delivery::key).containsExactly("ann", "bob");
    assertThat(billing.outbox.admin().event(1).orElseThrow().json()).isEqualTo(DATA);
  }

  @Test
  void aClassWithASchemaAndAPayloadOfItsOwnKeepsThem() throws Exception {
    webhooks("types", "shop.form");
    List<Form> forms = observe(Form.class);
    var form = new Form(Map.of("type", "struct"), Map.of());

    post(cloudEvent("1", 1, "type", "shop.form", "data", form));
    post(
        cloudEvent("2", 1, "type", "shop.form", "data", Map.of("schema", SCHEMA, "payload", form)));

    assertThat(forms).containsExactly(form, form);
  }

  @Test
  void aSenderMayOmitAnOptionalFieldAndAddAnUnknownOne() throws Exception {
    webhooks("types", "shop.noted");
    List<Noted> notes = observe(Noted.class);

    Reply reply =
        post(cloudEvent("1", 1, "type", "shop.noted", "data", Map.of("count", 2, "colour", "red")));

    assertThat(reply.json()).isEmpty();
    assertThat(notes).containsExactly(new Noted(2, Optional.empty(), null));
    assertThat(post(cloudEvent("2", 1, "type", "shop.noted", "data", Map.of("total", 2))).json())
        .contains("'count'", "a rename");
  }

  @ParameterizedTest
  @ValueSource(strings = {"3000000000", "2.7", "1e30", "\"3000000000\""})
  void aNumberThatDoesNotFitIsRefusedInEveryForm(String number) throws Exception {
    webhooks("binary", "true");
    String data = DATA.replace(":1", ":" + number);

    assertThat(
            List.of(
                send(binary("msg_1", data), data),
                post(cloudEvent("1", 1).replace(DATA, data)),
                post(cloudEvent("1", 1, "data", data))))
        .allSatisfy(
            reply ->
                assertThat(reply.json())
                    .contains("422", "OrderPlaced.number")
                    .doesNotContain("3000"));
    assertThat(billing.received).isEmpty();
  }

  @Test
  void binaryModeIsRefusedUnlessTheRouteAsksForIt() throws Exception {
    webhooks();

    assertThat(send(binary("msg_1", DATA), DATA).json())
        .contains("422", "outbox.inbound.in.binary");
    assertThat(send(binary("msg_2", PLAIN), PLAIN).status()).isEqualTo(422);
    assertThat(billing.received).isEmpty();
  }

  @Test
  void inBinaryModeNothingIsTakenFromAnUnsignedHeader() throws Exception {
    webhooks("binary", "true");
    Map<String, String> changed = binary("msg_1", DATA);
    changed.putAll(Map.of("ce-id", "2", "ce-source", "/other", "ce-partitionkey", "eve"));

    assertThat(send(binary("msg_1", DATA), DATA).status()).isEqualTo(204);
    assertThat(send(changed, DATA).status()).isEqualTo(204);

    assertThat(billing.received).containsExactly(ORDER);
    assertThat(billing.deliveries)
        .extracting(Delivery::id, Delivery::key, Delivery::topic, Delivery::headers)
        .containsExactly(tuple("msg_1", "ann", "orders", Map.of("outbox.source", "inbound.in")));
  }

  @Test
  void inBinaryModeAnotherTypeIsNeitherMisreadNorDropped() throws Exception {
    webhooks("binary", "true", "skip-unknown-types", "true");
    Map<String, String> headers = binary("msg_1", DATA);
    headers.put("ce-type", "shop.order-cancelled");

    assertThat(send(headers, DATA).json()).contains("422", "ce-type");
    assertThat(post(DATA).json()).contains("422", "ce-type");
    assertThat(billing.received).isEmpty();
  }

  @Test
  void noHeaderMakesDataOfAStructuredEvent() throws Exception {
    webhooks("binary", "true");
    String event = cloudEvent("1", 1);

    post(event);
    assertThat(send(binary("msg_1", event), event).status()).isEqualTo(204);

    assertThat(billing.deliveries).extracting(Delivery::id).containsExactly("1");
  }

  @Test
  void inBinaryModeAnEventWithoutDataHasNoBody() throws Exception {
    webhooks("binary", "true", "types", "shop.closed");
    List<Closed> closed = observe(Closed.class);
    Map<String, String> headers = binary("msg_1", "");
    headers.put("ce-type", "shop.closed");

    assertThat(send(headers, "").status()).isEqualTo(204);
    assertThat(closed).hasSize(1);
  }

  private void webhooks(String... changes) {
    billing = new Service(Service.under("outbox.inbound.in.", Webhooks.ROUTE, changes));
  }

  private <T> List<T> observe(Class<T> type) {
    List<T> events = new ArrayList<>();
    billing
        .outbox
        .subscriptions()
        .subscribe(Subscription.of("more", type), (event, delivery) -> events.add(event));
    return events;
  }

  private Reply post(String body) throws Exception {
    return send(Webhooks.headers("msg_1", body), body);
  }

  private Reply send(Map<String, String> headers, String body) {
    Reply reply = Webhooks.post(billing, "in", headers, body.getBytes(UTF_8));
    billing.outbox.deliver();
    return reply;
  }

  private static Map<String, String> binary(String id, String body) throws Exception {
    Map<String, String> headers = new HashMap<>(Webhooks.headers(id, body));
    headers.putAll(
        Map.of(
            "ce-specversion", "1.0",
            "ce-id", "1",
            "ce-source", "/elsewhere",
            "ce-type", OrderPlaced.TYPE,
            "ce-partitionkey", "bob",
            "ce-outboxtopic", "returns",
            "ce-tenant", "acme"));
    return headers;
  }

  private static String batch(int... numbers) {
    return IntStream.of(numbers)
        .mapToObj(number -> cloudEvent("" + number, number))
        .collect(Collectors.joining(",", "[", "]"));
  }
}

package io.outboxee.relay;

import static io.outboxee.relay.contract.OrderPlaced.cloudEvent;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.outboxee.EventSearch;
import io.outboxee.EventSummary;
import io.outboxee.OutboxAdmin;
import io.outboxee.relay.contract.OrderPlaced;
import io.outboxee.relay.contract.Service;
import io.outboxee.spi.Kind;
import io.outboxee.spi.Staged;
import io.outboxee.spi.StoredEvent;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** An erasure finds a message that a route has kept by what its sender called it. */
class KeptErasureTest {

  private static final EventSearch ALL = EventSearch.all();
  private static final String UNKNOWN = "shop.unknown";

  private final Service billing = new Service(settings());
  private final OutboxAdmin admin = billing.outbox.admin();

  @AfterEach
  void stop() {
    billing.close();
  }

  /** Each makes a message for a customer, with the id {@code of-<customer>}. */
  static Stream<Arguments> messages() {
    String large = "x".repeat(300_000);
    return Stream.of(
        form("stated key", who -> unknown(who, "partitionkey", who, "data", Map.of("to", "ann"))),
        form("unknown class", who -> unknown(who, "data", Map.of("of", Map.of("name", who)))),
        form(
            "unreadable field",
            who -> event(who, "data", Map.of("customer", who, "number", "x", "note", "ann"))),
        form("renamed field", who -> event(who, "data", Map.of("client", who, "number", 1))),
        form(
            "refused headers", who -> event(who, "outboxheaders", "[]", "data", order(who, "ann"))),
        form("another version", who -> event(who, "specversion", "0.3", "data", order(who, "ann"))),
        form("data as text", who -> unknown(who, "data", "{\"name\": \"" + who + "\"}")),
        form("escapes", who -> unknown(who, "data", order(who, "")).replace("nn", "\\u006en")),
        form(
            "Base64",
            who -> unknown(who, "data", null, "data_base64", base64("{\"a\":\"" + who + "\"}"))),
        form("XML", who -> event(who, "datacontenttype", "text/xml", "data", "<a>" + who + "</a>")),
        form("cut off", who -> event(who, "data", order(who, "")).replace("}}", "")),
        form(
            "cut off, with a key",
            who -> event(who, "partitionkey", who).replaceFirst("}$", ",\"more\":")),
        form("too large", who -> event(who, "data", order(who, large))),
        form(
            "too large, with the key last",
            who ->
                event(who, "data", Map.of("a", large.substring(150_000)), "partitionkey", who)
                    .replaceFirst("}$", ",\"more\":\"" + large + "\"}")),
        form("not UTF-8", who -> event(who, "data", order(who, "ü"))),
        form("no JSON", who -> "id=of-" + who + "&customer=" + who),
        form("in a batch", who -> "[" + unknown(who, "partitionkey", who) + "]"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("messages")
  void byKey(String name, UnaryOperator<String> form) {
    erasesOnlyThatOfAnn(form, ALL.key("ann"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("messages")
  void byIdAndTopic(String name, UnaryOperator<String> form) {
    erasesOnlyThatOfAnn(form, ALL.id("of-ann").topic("orders"));
  }

  @Test
  void theOtherPartsOfTheSearchMustFitToo() {
    receive(unknown("ann", "partitionkey", "ann"));

    assertThat(admin.erase(ALL.key("ann").topic("payments"))).isZero();
    assertThat(admin.erase(ALL.key("ann").id("another"))).isZero();
    assertThat(admin.erase(ALL.key("of-ann"))).isZero();
    assertThat(admin.erase(ALL.key("ann").topic("outbox.inbound.in"))).isOne();
  }

  @ParameterizedTest
  @CsvSource({
    "shop.unknown, customerId, 1",
    "shop.unknown, customer_id, 1",
    "shop.unknown, quantity, 0",
    "shop.unknown, paid, 0",
    "shop.order-placed, customer, 1",
    "shop.order-placed, number, 0"
  })
  void aNumberIsTakenForTheKeyOnlyWhereItIsOne(String type, String field, long erased) {
    receive(
        event("a", "type", type, "data", Map.of(field, 42, "note", List.of(List.of()), "b", 1)));

    assertThat(billing.kept()).hasSize(1);
    assertThat(admin.erase(ALL.key("42"))).isEqualTo(erased);
  }

  @Test
  void itHoldsNothingBackAndGoesWithTheEventsOfItsKeyEvenAfterTheLogIsTrimmed() {
    receive(unknown("ann", "partitionkey", "ann"));
    receive(cloudEvent("2", 2, "type", UNKNOWN, "partitionkey", "ann"));
    receive(cloudEvent("3", 3, "partitionkey", "ann"));
    assertThat(billing.received).extracting(OrderPlaced::number).containsExactly(3);
    assertThat(billing.kept()).hasSize(2);
    Service.await(
        () -> billing.outbox.advance(Duration.ofMinutes(1)),
        () -> admin.find(ALL.id("3"), 10).events().isEmpty());
    receive(cloudEvent("4", 4));

    assertThat(admin.erase(ALL.key("ann"))).isEqualTo(3);
    assertThat(billing.kept()).isEmpty();
  }

  @Test
  void oneThatWasDiscardedIsErasedFromTheLog() {
    receive(unknown("ann", "partitionkey", "ann"));
    long position = billing.kept().get(0).position();
    admin.discard("inbound.in", position);

    assertThat(admin.erase(ALL.key("ann"))).isOne();
    assertThat(admin.event(position).orElseThrow().json()).isEmpty();
  }

  /** As 0.1.0 wrote them: from Kafka in binary mode, too large, and a whole batch. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          in   | "whole":true,"attributes":{"id":"7","partitionkey":"ann","source":"/s","specversion":"1.0","type":"t"},"body":"{}"
          gone | "whole":true,"attributes":{"id":"7","partitionkey":"ann","source":"/s","specversion":"1.0","type":"t"},"base64":"AAE="
          in   | "whole":false,"attributes":{},"body":"{\\"id\\":3,\\"customer\\":\\"ann\\",\\"note\\":\\"xx"
          gone | "whole":true,"attributes":{},"body":"[{\\"specversion\\":\\"1.0\\",\\"partitionkey\\":\\"ann\\"}]"
          """)
  void thoseThatTheReleaseKeptAreFoundEvenIfTheirRouteIsGone(String route, String members)
      throws Exception {
    String json = "{\"origin\":\"offset 1 of orders-0\",\"topic\":\"orders\"," + members + "}";
    var kind = new Kind("outbox.kept-message", "none", List.of(), 0);
    var kept =
        new StoredEvent(
            "digest", kind, "outbox.inbound." + route, null, 1, Map.of(), json.getBytes(UTF_8));
    billing.inbox().store(List.of(new Staged(kept, null, true)));

    assertThat(admin.erase(ALL.key("bob"))).isZero();
    assertThat(admin.erase(ALL.key("ann").topic("orders"))).isOne();
    assertThat(admin.find(ALL, 10).events()).map(EventSummary::erased).containsExactly(true);
  }

  private static Map<String, String> settings() {
    Map<String, String> settings = Service.under("outbox.inbound.in.", Webhooks.DAPR);
    settings.put("outbox.retention", "1s");
    return settings;
  }

  private void erasesOnlyThatOfAnn(UnaryOperator<String> form, EventSearch search) {
    Stream.of("ann", "bob", "anna").map(form).forEach(this::receive);
    var before = billing.kept();
    assertThat(before).hasSize(3);

    assertThat(admin.erase(search)).isOne();

    assertThat(billing.kept()).isEqualTo(before.subList(1, 3));
    var erased = admin.event(before.get(0).position()).orElseThrow();
    assertThat(erased.json()).isEmpty();
    assertThat(admin.erase(search)).isZero();
  }

  private void receive(String message) {
    Webhooks.postAsDapr(billing, message.getBytes(ISO_8859_1));
    billing.outbox.deliver();
  }

  private static Arguments form(String name, UnaryOperator<String> form) {
    return arguments(name, form);
  }

  private static String event(String customer, Object... changes) {
    return cloudEvent("of-" + customer, 1, changes);
  }

  private static String unknown(String customer, Object... changes) {
    return event(customer, changes).replace(OrderPlaced.TYPE, UNKNOWN);
  }

  private static OrderPlaced order(String customer, String note) {
    return new OrderPlaced(customer, 1, note);
  }

  private static String base64(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }
}

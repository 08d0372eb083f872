package io.outboxee.schema.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.sun.net.httpserver.HttpServer;
import io.outboxee.Envelope;
import io.outboxee.EventType;
import io.outboxee.Schemas;
import io.outboxee.Schemas.Version;
import jakarta.json.bind.JsonbConfig;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RegistryTest {

  private static final String SCHEMA =
      """
      {"type": "object", "required": ["mail"], "properties": {
        "mail": {"type": "string", "format": "email"},
        "lines": {"type": "array", "items": {"$ref": "#/$defs/line"}}},
       "$defs": {"line": {"properties": {"price": {"minimum": 0.01, "multipleOf": 0.01}}}}}
      """;

  @EventType(name = "placed", topic = "orders")
  public record Placed(String mail, List<Line> lines) {
    static Placed of(String mail, String price) {
      return new Placed(mail, List.of(new Line(new BigDecimal(price))));
    }
  }

  public record Line(BigDecimal price) {}

  private final Shop shop = new Shop("allow", null);

  @AfterEach
  void stop() {
    shop.close();
  }

  @Test
  void publishRefusesAMismatchByItsFieldAndWithoutItsValue() {
    shop.schemas.add("orders", "placed", SCHEMA, false);
    Placed good = Placed.of("ann@example.com", "19.99");
    shop.publish(good);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> shop.publish(Placed.of("private", "-4111")))
        .withMessageContainingAll(
            "version 1", "placed on the topic orders", "/mail", "/lines/0/price")
        .withMessageNotContainingAny("private", "4111");
    assertThat(shop.outbox.published(Placed.class)).containsExactly(good);
  }

  @Test
  void aSchemaAppliesToItsTopicOnlyAndUntilItIsRemoved() {
    shop.schemas.add("orders", "placed", SCHEMA, false);
    shop.publish(Envelope.of(Placed.of("", "0")).topic("drafts"));
    assertThat(shop.schemas.remove("orders", "placed")).isTrue();
    shop.publish(Placed.of("", "0"));

    assertThat(shop.outbox.published(Placed.class)).hasSize(2);
    assertThat(shop.schemas.list()).isEmpty();
  }

  @Test
  void settingsTurnTheCheckOffOrDemandASchema() {
    try (var strict = new Shop(" Refuse ", shop);
        var off = new Shop(Map.of("outbox.schema.enabled", "off"), new JsonbConfig(), shop)) {
      assertThatThrownBy(() -> strict.publish(Placed.of("ann@example.com", "1")))
          .hasMessageContaining("no schema for placed on the topic orders");
      shop.schemas.add("orders", "placed", "false", false);
      off.publish(Placed.of("", "0"));

      assertThat(off.outbox.published(Placed.class)).hasSize(1);
    }
  }

  @Test
  void aBreakingChangeNeedsForceAndTheSameSchemaMakesNoVersion() {
    String without = SCHEMA.replace("\"required\": [\"mail\"],", "");
    shop.schemas.add("orders", "placed", SCHEMA, false);
    shop.schemas.add("orders", "placed", "\uFEFF " + SCHEMA.replace("\n", "\r\n"), false);
    assertThatThrownBy(() -> shop.schemas.add("orders", "placed", without, false))
        .isInstanceOf(Schemas.BreakingChange.class)
        .hasMessageContaining("/mail is no longer required");

    assertThat(shop.schemas.add("orders", "placed", without, true).number()).isEqualTo(2);
    shop.schemas.add("a", "z", "{}", false);
    assertThat(shop.schemas.versions("orders", "placed"))
        .extracting(Version::json)
        .containsExactly(SCHEMA.strip(), without.strip());
    assertThat(shop.schemas.list())
        .extracting(Version::topic, Version::number)
        .containsExactly(tuple("a", 1), tuple("orders", 2));
  }

  @Test
  void neitherTheKeyOfAMapNorALongTextMisleadsOrLeaks() {
    Document document =
        Document.checked(
            """
            {"properties": {"note": {"pattern": "^(?!c)(a|b)*$"}, "balances":
              {"additionalProperties": {"minimum": 0}, "propertyNames": {"maxLength": 3}}}}
            """);

    assertThat(document.mismatches("{\"balances\": {\"private\": -1}}"))
        .contains("/balances/*: must have", "/balances: has a name")
        .doesNotContain("private");
    assertThat(document.mismatches("{\"note\": \"%s\"}".formatted("ab".repeat(500_000))))
        .contains("a pattern repeats a group");
  }

  @ParameterizedTest
  @ValueSource(strings = {"^(a|b)*$", "^(?:[a-z]|\\\\u00fc|\\\\p{Letter})+$", "^(.|\\\\n)*b$"})
  void aPatternMayRepeatAGroupOverALongText(String pattern) {
    String schema = "{\"properties\": {\"mail\": {\"pattern\": \"" + pattern + "\"}}}";
    shop.schemas.add("orders", "placed", schema, false);
    String text = "ab".repeat(100_000);

    shop.publish(Placed.of(text, "1"));

    assertThatThrownBy(() -> shop.publish(Placed.of(text + "\n", "1")))
        .hasMessageContaining("/mail: does not match");
    assertThat(shop.outbox.published(Placed.class)).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://json-schema.org/draft-07/schema#",
        "http://json-schema.org/draft-07/schema",
        "https://json-schema.org/draft/2019-09/schema"
      })
  void olderDialectsApplyToo(String dialect) {
    shop.schemas.add(
        "orders", "placed", "{\"$schema\": \"" + dialect + "\"," + SCHEMA.substring(1), false);

    assertThatThrownBy(() -> shop.publish(Placed.of("a@example.com", "0")))
        .hasMessageContaining("/lines/0/price");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                           | must be a JSON object
          {"type": "object"                            | line 1
          {} {}                                        | not one JSON value
          {"type": "string", "type": "number"}         | each name once
          {"type": "text"}                             | no valid JSON Schema: /type
          {"pattern": "("}                             | /pattern
          {"$ref": "#/$defs/none"}                     | leads to no schema
          {"$ref": "#"}                                | leads to no schema
          {"items": {"$ref": "other.json"}}            | Nothing is fetched
          {"items": {"$ref": "classpath:a.json"}}      | Nothing is fetched
          {"$dynamicRef": "#a"}                        | Use $ref
          """)
  void whatIsNoUsableSchemaIsRefused(String schema, String reason) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> shop.schemas.add("orders", "placed", schema, true))
        .withMessageContaining(reason);
  }

  @Test
  void limitsAreStated() {
    assertThatThrownBy(() -> shop.schemas.add("a", "b", "1".repeat(300_000), true))
        .hasMessageContaining("The limit is 262144");
    assertThatThrownBy(() -> shop.schemas.add("a", "b", "{\"not\":".repeat(5000), true))
        .hasMessageContaining("100 levels");
    assertThatThrownBy(() -> shop.schemas.add("my orders", "b", "{}", true))
        .hasMessageContaining("The topic is 'my orders'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"$ref", "$schema"})
  void nothingIsFetched(String keyword) throws IOException {
    var requests = new AtomicInteger();
    HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext(
        "/",
        exchange -> {
          requests.incrementAndGet();
          exchange.close();
        });
    server.start();
    try {
      String schema =
          "{\"%s\": \"http://127.0.0.1:%d/a\"}".formatted(keyword, server.getAddress().getPort());
      assertThatIllegalArgumentException()
          .isThrownBy(() -> shop.schemas.add("a", "b", schema, true));
      assertThat(requests).hasValue(0);
    } finally {
      server.stop(0);
    }
  }
}

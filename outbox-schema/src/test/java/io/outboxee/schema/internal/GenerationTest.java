package io.outboxee.schema.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.outboxee.EventType;
import io.outboxee.Schemas;
import io.outboxee.Schemas.Version;
import io.outboxee.internal.jsonb.JsonbCodec;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import jakarta.json.bind.JsonbConfig;
import jakarta.json.bind.adapter.JsonbAdapter;
import jakarta.json.bind.annotation.JsonbNumberFormat;
import jakarta.json.bind.annotation.JsonbProperty;
import jakarta.json.bind.annotation.JsonbSubtype;
import jakarta.json.bind.annotation.JsonbTransient;
import jakarta.json.bind.annotation.JsonbTypeInfo;
import jakarta.json.bind.config.BinaryDataStrategy;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class GenerationTest {

  public enum Size {
    SMALL,
    LARGE
  }

  @JsonbTypeInfo({
    @JsonbSubtype(alias = "card", type = Card.class),
    @JsonbSubtype(alias = "cash", type = Cash.class)
  })
  public sealed interface Payment {}

  public record Card(String lastDigits) implements Payment {}

  public record Cash(int cents) implements Payment {}

  public record Tree(String label, List<Tree> children) {}

  public static class Parent {
    public long inheritedCount = Long.MAX_VALUE;
    public transient String scratch = "";
    @JsonbTransient public String hidden = "";
  }

  @EventType(name = "all", topic = "orders")
  public static class Everything extends Parent {
    public String plainText = "a";

    @JsonbProperty("other_Name")
    public Integer renamed = 1;

    public double ratio = 2;
    public BigDecimal total = new BigDecimal("1.50");

    @JsonbNumberFormat(value = "0.00", locale = "en")
    public BigDecimal formatted = new BigDecimal("1.5");

    public byte[] bytes = {1, 2};
    public int[] numbers = {1};
    public UUID id = new UUID(1, 2);
    public Instant time = Instant.EPOCH;
    public LocalDate day = LocalDate.EPOCH;
    public Duration took = Duration.ofSeconds(3);
    public Size size = Size.LARGE;
    public Optional<String> maybe = Optional.of("a");
    public List<String> texts = Arrays.asList("a", null);
    public Map<String, List<Size>> sizes = Map.of("a", List.of(Size.SMALL));
    public Map<Integer, String> byNumber = Map.of(1, "a");
    public List<Payment> payments = List.of(new Card("1"), new Cash(2));
    public Tree tree = new Tree("a", List.of(new Tree(null, List.of())));
  }

  @EventType(name = "placed", topic = "orders")
  public record First(String id, Cash paid) {}

  @EventType(name = "placed", topic = "orders")
  public record Wider(String id, Cash paid, Cash tip, int count) {}

  @EventType(name = "placed", topic = "orders")
  public record Renamed(String number, Cash paid) {}

  @EventType(name = "counted", topic = "orders")
  public record MayLackCount(Integer count) {}

  @EventType(name = "counted", topic = "orders")
  public record Counted(int count) {}

  public static class CashAsText implements JsonbAdapter<Cash, String> {
    @Override
    public String adaptToJson(Cash cash) {
      return "" + cash.cents();
    }

    @Override
    public Cash adaptFromJson(String text) {
      return new Cash(Integer.parseInt(text));
    }
  }

  static Stream<JsonbConfig> configurations() {
    return Stream.concat(
        Stream.of(
                "IDENTITY",
                "LOWER_CASE_WITH_DASHES",
                "LOWER_CASE_WITH_UNDERSCORES",
                "UPPER_CAMEL_CASE",
                "UPPER_CAMEL_CASE_WITH_SPACES")
            .map(naming -> new JsonbConfig().withPropertyNamingStrategy(naming)),
        Stream.of(new JsonbConfig().withBinaryDataStrategy(BinaryDataStrategy.BASE_64)));
  }

  @ParameterizedTest
  @MethodSource("configurations")
  void aGeneratedSchemaAgreesWithWhatJsonbWrites(JsonbConfig config) throws IllegalAccessException {
    Jsonb jsonb = JsonbBuilder.create(config.withNullValues(true));
    JsonNode schema = new Generator(new JsonbCodec(jsonb)).generate(Everything.class);
    Document document = Document.checked(schema.toString());
    JsonNode written = Trees.read("", jsonb.toJson(new Everything()));
    var empty = new Everything();
    for (Field field : Everything.class.getFields()) {
      if (!field.getType().isPrimitive()) {
        field.set(empty, null);
      }
    }

    assertThat(document.mismatches(written.toString())).isEmpty();
    assertThat(document.mismatches(jsonb.toJson(empty))).isEmpty();
    assertThat(schema.path("properties").fieldNames())
        .toIterable()
        .containsExactlyInAnyOrderElementsOf(written::fieldNames);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"inheritedCount": 1.5}                          | /inheritedCount
          {"ratio": null}                                  | /ratio
          {"time": 1}                                      | /time
          {"maybe": 1}                                     | /maybe
          {"sizes": {"a": ["HUGE"]}}                       | /sizes/*/0
          {"payments": [{"@type": "cheque"}]}              | /payments/0/@type
          {"tree": {"children": [{"label": 1}]}}           | /tree/children/0/label
          """)
  void aGeneratedSchemaRefusesWhatTheClassCannotHold(String payload, String field) {
    JsonNode schema =
        new Generator(new JsonbCodec(JsonbBuilder.create())).generate(Everything.class);

    assertThat(Document.checked(schema.toString()).mismatches(payload)).startsWith(field + ":");
  }

  @Test
  void theSchemaFollowsAnAddedFieldButNoRename() {
    var paid = new Cash(1);
    try (var old = new Shop("register", null);
        var wider = new Shop("register", old);
        var rolledBack = new Shop("register", old);
        var renamed = new Shop("register", old)) {
      old.publish(new First("a", paid));
      wider.publish(new Wider("a", paid, null, 2));
      rolledBack.publish(new First("a", paid));
      assertThat(old.schemas.list()).extracting(Version::number).containsExactly(2);

      assertThatThrownBy(() -> renamed.publish(new Renamed("a", paid)))
          .isInstanceOf(Schemas.BreakingChange.class)
          .hasMessageContainingAll(Renamed.class.getName(), "/id is gone");
      renamed.schemas.remove("orders", "placed");
      renamed.publish(new Renamed("a", paid));
      assertThat(old.schemas.list())
          .singleElement()
          .extracting(Version::json)
          .asString()
          .contains("\"number\"");
    }
  }

  public sealed interface Reason {}

  public record Late(int days) implements Reason {}

  public record Lost(Currency refund) implements Reason {}

  public record Change<T>(T after) {}

  public record Cancelled(List<Reason> reasons, Change<String> state) {}

  @Test
  void sealedAndGenericFieldsAreDescribed() {
    try (var shop = new Shop("register", null)) {
      shop.publish(
          new Cancelled(
              List.of(new Late(2), new Lost(Currency.getInstance("EUR"))), new Change<>("x")));

      String schema = shop.schemas.list().get(0).json();
      assertThat(schema).contains("days", "refund");
      assertThat(Document.checked(schema).mismatches("{\"state\": {\"after\": 1}}"))
          .startsWith("/state/after");
    }
  }

  @Test
  void aSchemaThatSomeoneWroteIsNotReplaced() {
    try (var shop = new Shop("register", null)) {
      Version written = shop.schemas.add("orders", "placed", "{\"required\": [\"id\"]}", false);
      shop.publish(new First("a", null));

      assertThat(shop.schemas.list()).containsExactly(written);
    }
  }

  @Test
  void norIsAGeneratedOneThatSomeoneEdited() {
    try (var shop = new Shop("register", null);
        var next = new Shop("register", shop)) {
      shop.publish(new First("a", null));
      String generated = shop.schemas.list().get(0).json();
      String stricter = "{\"required\": [\"id\"]," + generated.substring(1);
      Version edited = shop.schemas.add("orders", "placed", stricter, false);
      next.publish(new Wider("a", null, null, 2));

      assertThat(shop.schemas.list()).containsExactly(edited);
    }
  }

  @Test
  void anOlderDeploymentGoesOnPublishingWhatANewerClassCannotHold() {
    try (var old = new Shop("register", null);
        var narrower = new Shop("register", old);
        var rolledBack = new Shop("register", old)) {
      old.publish(new MayLackCount(1));
      narrower.publish(new Counted(1));
      old.schemas.reload();
      assertThat(old.schemas.list()).extracting(Version::number).containsExactly(2);

      for (Shop shop : List.of(old, rolledBack)) {
        shop.publish(new MayLackCount(null));
        assertThat(shop.outbox.published(MayLackCount.class)).contains(new MayLackCount(null));
      }
    }
  }

  @Test
  void everyGeneratedSchemaIsKnownAsOneOnceItIsStored() {
    JsonNode schema =
        new Generator(new JsonbCodec(JsonbBuilder.create())).generate(Everything.class);

    assertThat(Generator.made(Document.stored(schema.toPrettyString()).tree)).isTrue();
  }

  @Test
  void aClassWithAnAdapterThatItDoesNotShowIsPublishedWithoutASchema() {
    var config = new JsonbConfig().withAdapters(new CashAsText());
    try (var shop = new Shop(Map.of("outbox.schema.missing", "register"), config, null)) {
      shop.publish(new First("a", new Cash(1)));

      assertThat(shop.outbox.published(First.class)).hasSize(1);
      assertThat(shop.schemas.list()).isEmpty();
    }
  }
}

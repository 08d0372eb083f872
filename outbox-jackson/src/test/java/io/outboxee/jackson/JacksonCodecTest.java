package io.outboxee.jackson;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import io.outboxee.Durable;
import io.outboxee.Envelope;
import io.outboxee.EventKey;
import io.outboxee.EventType;
import io.outboxee.internal.consumer.UnreadableEvent;
import io.outboxee.internal.event.Bench;
import io.outboxee.spi.StoredEvent;
import io.outboxee.test.TestOutbox;
import jakarta.enterprise.event.Observes;
import jakarta.json.bind.annotation.JsonbProperty;
import jakarta.json.bind.annotation.JsonbTransient;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import lombok.Builder;
import lombok.Getter;
import lombok.Setter;
import lombok.Singular;
import lombok.Value;
import lombok.extern.jackson.Jacksonized;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class JacksonCodecTest {

  private static final String SECRET = "s3cret";

  @Value
  @Builder
  @Jacksonized
  @EventType(name = "order")
  public static class Order {
    @EventKey String orderId;
    boolean isGift;
    @Singular List<Payment> payments;
    OffsetDateTime placedAt;
  }

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
  @JsonSubTypes({
    @JsonSubTypes.Type(name = "card", value = Card.class),
    @JsonSubTypes.Type(name = "free", value = Free.class)
  })
  public interface Payment {}

  public record Card(String lastDigits) implements Payment {}

  public record Free() implements Payment {}

  public record Paid(@JsonProperty("order_id") String id, @JsonIgnore String cardNumber) {}

  @JsonIgnoreProperties("token")
  @Getter
  @Setter
  public static class Session {
    private String token = SECRET;

    @JsonProperty(access = JsonProperty.Access.WRITE_ONLY)
    private String password;
  }

  public record Sku(@JsonValue String code) {
    @JsonCreator
    public Sku {}
  }

  public record Values(
      Sku sku,
      Currency currency,
      ZonedDateTime at,
      Optional<String> note,
      Map<String, Object> more) {}

  public record Plain(String orderId, Instant at, byte[] bytes) {}

  public record ForJsonb(@JsonbProperty("order_id") String id, @JsonbTransient String cardNumber) {}

  public record Mixed(@JsonProperty("order_id") String id, @JsonbTransient String cardNumber) {}

  @Getter
  @Setter
  public static class Cached {
    private int id;
    private transient String token = SECRET;
  }

  public record Counted(int count) {}

  public record Quantity(@JsonValue int pieces) {
    @JsonCreator
    public Quantity {}
  }

  public record Measured(double count) {}

  public record Packed(Quantity count) {}

  @JsonInclude(JsonInclude.Include.NON_DEFAULT)
  public record Renamed(int total) {}

  public record Aliased(@JsonAlias("count") int total) {}

  public interface Vague {}

  public record Unreadable(@JsonProperty("some_values") List<Vague> values) {}

  public record Strict(Map<String, Picky> byName) {}

  public record Picky(String text) {
    public Picky {
      if (text.startsWith("!")) {
        throw new IllegalArgumentException(text);
      }
      text = "!" + text;
    }
  }

  @JsonTypeInfo(use = JsonTypeInfo.Id.CLASS)
  public interface Any {}

  public record Unlisted(@JsonbTransient String cardNumber) implements Any {}

  public record Open(Any any) {}

  private static final ObjectMapper SNAKES =
      JsonMapper.builder()
          .findAndAddModules()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .build();

  private final Bench jackson = new Bench(new JacksonCodec());
  private final Bench snakes = new Bench(new JacksonCodec(SNAKES));
  private final Bench jsonb = new Bench();
  private final List<Order> orders = new ArrayList<>();

  @Durable("orders")
  void take(@Observes Order order) {
    orders.add(order);
  }

  @Test
  void aLombokValueWithSubtypesReachesItsConsumer() {
    Order order =
        Order.builder()
            .orderId("A-1")
            .payment(new Free())
            .payment(new Card("4242"))
            .placedAt(OffsetDateTime.parse("2027-01-02T03:04:05+05:30"))
            .build();
    try (TestOutbox outbox = TestOutbox.builder().codec(new JacksonCodec()).build()) {
      outbox.observe(this);
      outbox.inTransaction(() -> outbox.publish(order));
      outbox.deliver();
    }

    assertThat(orders).containsExactly(order);
  }

  @Test
  void theMappersNamesAreWrittenAndRead() {
    StoredEvent event = snakes.publish(Order.builder().orderId("7").payment(new Card("1")).build());

    assertThat(event.json())
        .contains("\"order_id\":\"7\"", "{\"kind\":\"card\",\"last_digits\":\"1\"}");
    assertThat(event.key()).isEqualTo("7");
    assertThat(snakes.publish(Envelope.json("order", "{\"order_id\":\"8\"}")).key()).isEqualTo("8");
  }

  @Test
  void whatJacksonIgnoresIsNotStored() {
    var session = new Session();
    session.setPassword(SECRET);

    assertThat(jackson.publish(new Paid("7", SECRET)).json()).isEqualTo("{\"order_id\":\"7\"}");
    assertThat(jackson.publish(session).json()).isEqualTo("{}");
  }

  @Test
  void valuesComeBackTheSame() {
    var values =
        new Values(
            new Sku("tea"),
            Currency.getInstance("CHF"),
            ZonedDateTime.parse("2027-01-02T03:04:05+01:00[Europe/Zurich]"),
            Optional.empty(),
            Map.of("price", new BigDecimal("0.10000000000000000001")));

    assertThat(jackson.read(jackson.publish(values), Values.class)).isEqualTo(values);
  }

  @Test
  void eventsThatJsonbWroteAreStillRead() {
    var plain = new Plain("7", Instant.parse("2027-01-02T03:04:05Z"), new byte[] {1});

    assertThat(snakes.read(jsonb.publish(plain), Plain.class))
        .usingRecursiveComparison()
        .isEqualTo(plain);
    assertThat(snakes.events.format().read(jsonb.publish(plain), Plain.class).orderId())
        .isEqualTo("7");
  }

  @Test
  void soAreThoseOfAClassThatWasThenMadeOverForJackson() {
    StoredEvent old = jsonb.publish(new ForJsonb("7", SECRET));

    assertThat(jackson.read(old, Paid.class)).isEqualTo(new Paid("7", null));
  }

  /** What {@link Counted} might become: its fields are the same, and only Jackson can make one. */
  public static final class Built {
    private final int count;

    @JsonCreator
    Built(@JsonProperty("count") int value) {
      count = value;
    }

    public int getCount() {
      return count;
    }
  }

  /** JSON-B can make one of these, but not fill it. */
  @Getter
  public static final class Unsettable {
    private int count;
  }

  @Test
  void soAreThoseOfAClassThatKeptItsFieldsButThatOnlyJacksonCanFill() {
    StoredEvent old = jsonb.publish(new Counted(3));

    assertThat(jackson.read(old, Built.class).getCount()).isEqualTo(3);
    assertThat(jackson.read(old, Unsettable.class).getCount()).isEqualTo(3);
    assertThat(jackson.events.format().read(old, Unsettable.class).getCount()).isEqualTo(3);
  }

  @Test
  void aNodeWithoutJacksonLeavesWhatItWouldMisreadToOneThatHasIt() {
    StoredEvent event = snakes.publish(new Plain("7", null, null));

    assertThatThrownBy(() -> jsonb.read(event, Plain.class))
        .isInstanceOfSatisfying(
            UnreadableEvent.class, it -> assertThat(it.otherVersion()).isTrue());
  }

  static Stream<Object> madeForJsonb() {
    return Stream.of(new ForJsonb("7", SECRET), new Cached());
  }

  @ParameterizedTest
  @MethodSource("madeForJsonb")
  void aClassThatHidesAFieldOnlyFromJsonbStaysWithJsonb(Object event) {
    assertThat(snakes.publish(event).json()).isEqualTo(jsonb.publish(event).json());
  }

  @Test
  void soDoesOneThatTheMapperCannotRead() {
    var plain = new Plain("7", Instant.EPOCH, null);

    assertThat(new Bench(new JacksonCodec(new ObjectMapper())).publish(plain).json())
        .isEqualTo(jsonb.publish(plain).json());
  }

  /** Jackson takes its constructor for one that reads a bare text. */
  @Value
  public static class Shipped {
    String parcel;
  }

  public record Tracked(@JsonSerialize(using = ToStringSerializer.class) Parcel parcel) {}

  @Value
  public static class Parcel {
    String code;

    @Override
    public String toString() {
      return code;
    }
  }

  @Test
  void soDoesAnImmutableOneWithASingleField() {
    var event = new Shipped("7");
    assertThat(jackson.read(jackson.publish(event), Shipped.class)).isEqualTo(event);
    assertThat(jackson.read(jackson.publish(new Tracked(new Parcel("7"))), Tracked.class))
        .isEqualTo(new Tracked(new Parcel("7")));
    assertThatCode(() -> new JacksonCodec().check(Tracked.class)).doesNotThrowAnyException();
  }

  public record Extended(JsonNode extra, Set<ObjectNode> more) {}

  @Test
  void aFieldMayHoldATreeOfJacksons() {
    ObjectNode tree = SNAKES.createObjectNode().put("long", 5L).put("double", 2.0);
    tree.putArray("prices").add(new BigDecimal("1.50"));
    tree.putObject("none");

    for (Bench bench : List.of(jackson, snakes)) {
      Extended read = bench.read(bench.publish(new Extended(tree, Set.of(tree))), Extended.class);
      assertThat(read.extra().at("/prices/0").decimalValue()).isEqualByComparingTo("1.5");
      assertThat(bench.publish(new Extended(null, null)).json()).contains("\"extra\":null");
    }
    String json = "{\"extra\": {\"none\": {}}, \"more\": [], \"unknown\": 1}";
    jackson.catalog.add(Extended.class);
    assertThat(jackson.publish(Envelope.json(Extended.class.getName(), json)).json())
        .isEqualTo(json);
  }

  @Test
  void aTreeThatWouldLoseDigitsIsRefused() {
    JsonNode tree = SNAKES.createArrayNode().add(new BigDecimal("0.10000000000000000001"));
    assertThatThrownBy(() -> snakes.publish(new Extended(tree, null)))
        .hasMessageContaining("Extended.extra is not the same");
  }

  @Test
  void aClassThatNeitherWouldHonourIsRefused() {
    assertThatThrownBy(() -> jackson.publish(new Mixed("7", SECRET)))
        .hasMessageContainingAll("Mixed.cardNumber", "JsonbTransient", "Jackson does not honour");
    assertThatThrownBy(() -> jackson.publish(new Open(new Unlisted(SECRET))))
        .hasMessageContainingAll("Unlisted.cardNumber", "JsonbTransient");
  }

  @Test
  void aRenamedFieldWaitsUnlessItHasAnAlias() {
    StoredEvent event = jackson.publish(new Counted(3));

    assertThatThrownBy(() -> jackson.read(event, Renamed.class))
        .hasMessageContainingAll("lacks the field 'total'", "rename");
    assertThat(jackson.read(event, Aliased.class)).isEqualTo(new Aliased(3));
  }

  @Test
  void anotherNamingStrategyIsARenameToo() {
    StoredEvent event = jackson.publish(new Card("4242"));

    assertThatThrownBy(() -> snakes.read(event, Card.class)).hasMessageContaining("rename");
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.7", "3000000000", "null"})
  void aValueThatDoesNotFitIsRefused(String value) {
    jackson.catalog.add(Counted.class);
    var envelope = Envelope.json(Counted.class.getName(), "{\"count\":" + value + "}");

    assertThatThrownBy(() -> jackson.publish(envelope)).hasMessageContaining("Counted.count");
  }

  @Test
  void soIsOneInAClassThatIsWrittenAsItsValue() {
    assertThat(jackson.read(jackson.publish(new Counted(2)), Packed.class))
        .isEqualTo(new Packed(new Quantity(2)));
    assertThatThrownBy(() -> jackson.read(jackson.publish(new Measured(2.7)), Packed.class))
        .hasMessageContaining("Packed.count");
  }

  @Test
  void aRefusalNamesTheFieldAndNeverTheValue() {
    Throwable refusal =
        catchThrowable(() -> jackson.publish(new Strict(Map.of(SECRET, new Picky(SECRET)))));

    assertThat(refusal).hasMessageContaining("Jackson cannot read Strict.byName back");
    var trace = new StringWriter();
    refusal.printStackTrace(new PrintWriter(trace));
    assertThat(trace.toString()).doesNotContain(SECRET);
  }

  @Test
  void aClassThatCanNeverBeReadIsFoundBeforeAnyEvent() {
    Object consumer =
        new Object() {
          @Durable("never")
          void take(@Observes Unreadable event) {}
        };

    assertThatThrownBy(
            () -> TestOutbox.builder().codec(new JacksonCodec()).build().observe(consumer))
        .hasMessageContainingAll("Unreadable.some_values", "@JsonTypeInfo");
  }

  @Test
  void aTreeOfJacksonsIsNoEvent() {
    assertThatThrownBy(() -> jackson.publish(SNAKES.createObjectNode()))
        .hasMessageContaining("Envelope.json");
  }
}

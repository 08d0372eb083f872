package io.outboxee.test.payloads;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.Durable;
import io.outboxee.Envelope;
import io.outboxee.EventKey;
import io.outboxee.EventSearch;
import io.outboxee.EventSummary;
import io.outboxee.EventType;
import io.outboxee.internal.consumer.UnreadableEvent;
import io.outboxee.internal.event.Bench;
import io.outboxee.spi.StoredEvent;
import io.outboxee.test.TestOutbox;
import jakarta.enterprise.event.Observes;
import jakarta.json.Json;
import jakarta.json.bind.adapter.JsonbAdapter;
import jakarta.json.bind.annotation.JsonbTypeAdapter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** JSON that another class wrote: text given to publish, and events of an earlier version. */
class JsonTextTest {

  public interface Event {}

  public record OrderId(String value) {}

  @EventType(name = "counted", topic = "counts")
  public record Counted(@EventKey OrderId order, int n) implements Event {
    public boolean isLarge() {
      return n > 9;
    }
  }

  public record Line(long count) {}

  public sealed interface Kind {}

  public record Weighed(int grams, Currency currency) implements Kind {}

  public static class Cents implements JsonbAdapter<Long, BigDecimal> {
    @Override
    public BigDecimal adaptToJson(Long cents) {
      return BigDecimal.valueOf(cents, 2);
    }

    @Override
    public Long adaptFromJson(BigDecimal amount) {
      return amount.movePointRight(2).longValueExact();
    }
  }

  @EventType(name = "narrow")
  public static class Narrow implements Event {
    public int i;
    public Long l;
    public short s;
    public float f;
    public double d;
    public char c = 'c';
    public boolean b;
    public OptionalInt maybe = OptionalInt.empty();
    public int[] array;
    public Set<Line> lines;
    public Map<String, Integer> byName;
    public Map<Line, Integer> byLine;
    public Map<Currency, Integer> byCurrency;
    public Map<Locale, Integer> byLocale;
    public List<Kind> kinds;

    @JsonbTypeAdapter(Cents.class)
    public Long cents = 0L;
  }

  public record Address(String city, @Nullable String floor) {}

  @EventType(name = "lenient")
  public record Lenient(
      String id,
      Optional<String> note,
      @Nullable String typeUse,
      @jakarta.annotation.Nullable String declared,
      @Nullable Address address)
      implements Event {}

  @EventType(name = "ping")
  public record Ping(Optional<String> note) implements Event {}

  public record Wide(long n) {}

  public record Slim(int n) {}

  public record Noted(@Nullable String note) {}

  public record Remarked(@Nullable String remark) {}

  private final TestOutbox outbox = TestOutbox.create();
  private final List<Event> seen = new ArrayList<>();

  JsonTextTest() {
    outbox.observe(this);
  }

  @Durable("all")
  void counted(@Observes Counted event) {
    seen.add(event);
  }

  @Durable("all")
  void narrow(@Observes Narrow event) {
    seen.add(event);
  }

  @Durable("all")
  void lenient(@Observes Lenient event) {
    seen.add(event);
  }

  @Durable("all")
  void ping(@Observes Ping event) {
    seen.add(event);
  }

  @AfterEach
  void close() {
    outbox.close();
  }

  @Test
  void textReachesTheConsumersOfItsClassWithThatClassesTopicAndKey() {
    String json = "{ \"order\": {\"value\": \"7\"}, \"n\": 2.0, \"unknown\": 1 }";
    publish("counted", json);

    var counted = new Counted(new OrderId("7"), 2);
    assertThat(seen).containsExactly(counted);
    assertThat(outbox.published(Counted.class)).containsExactly(counted);
    assertThat(outbox.admin().event(1).orElseThrow().json()).isEqualTo(json);
    assertThat(found(EventSearch.all().topic("counts"))).containsExactly("OrderId[value=7]");
  }

  @Test
  void aKeyThatIsARecordIsFoundByItsValueAndKeepsItsOrder() {
    var counted = new Counted(new OrderId("7"), 1);
    outbox.inTransaction(() -> outbox.publish(counted));
    outbox.inTransaction(() -> outbox.publish(new Counted(new OrderId("77"), 1)));
    outbox.deliver();

    assertThat(new Bench().publish(counted).keyHash())
        .isEqualTo(StoredEvent.hash("OrderId[value=7]"));
    assertThat(found(EventSearch.all().key("7"))).containsExactly("OrderId[value=7]");
  }

  @Test
  void aJsonObjectIsRefusedWithTheRemedy() {
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> outbox.inTransaction(() -> outbox.publish(Json.createObjectBuilder().build())))
        .withMessageContaining("Envelope.json(type, ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "null", "[]", "{\"n\":1", "{\"n\":1} {}", "{\"n\":1} x", "{n:1}"})
  void textThatIsNoJsonObjectIsRefused(String json) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> publish("counted", json))
        .withMessageContaining("cannot be read as Counted");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"n\":1", "{\"n\":1} {}", "\uFEFF{}"})
  void aMistakeInItsSyntaxIsNamedAsOne(String json) {
    assertThatThrownBy(() -> publish("counted", json)).hasMessageContaining("not one JSON value");
  }

  @Test
  void aTypeWithoutAClassIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> publish("count", "{}"))
        .withMessageContaining("No event class has the name 'count'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"i": 3000000000}                                      | Narrow.i
          {"i": 2.7}                                             | Narrow.i
          {"i": 1e999999999}                                     | Narrow.i
          {"l": 9223372036854775808}                             | Narrow.l
          {"s": 40000}                                           | Narrow.s
          {"f": 1e39}                                            | Narrow
          {"f": 16777217}                                        | Narrow.f
          {"d": 9007199254740993}                                | Narrow.d
          {"d": 1e-400}                                          | Narrow.d
          {"c": "ab"}                                            | Narrow.c
          {"b": "yes"}                                           | Narrow.b
          {"b": 1}                                               | Narrow.b
          {"maybe": 0.5}                                         | Narrow.maybe
          {"array": [1, 4294967297]}                             | Narrow.array
          {"lines": [{"count": 1}, {"count": 1.5}]}              | Narrow.lines.count
          {"byName": {"s3cret": 2.5}}                            | Narrow.byName[]
          {"byLine": [{"key": {"count": 1}, "value": 2.5}]}      | Narrow.byLine[]
          {"byCurrency": {"EUR": 2.5}}                           | Narrow.byCurrency[]
          {"byLocale": {"de-CH": 2.5}}                           | Narrow.byLocale[]
          {"i": [1]}                                             | Narrow.i
          {"kinds": [{"@type": "Weighed", "grams": 2.5}]}        | Narrow.kinds.grams
          """)
  void aValueThatDoesNotFitIsRefusedWithItsField(String json, String field) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> publish("narrow", json))
        .withMessageContaining(field + ". ")
        .withMessageNotContaining("s3cret");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"i\": -2147483648, \"l\": 1e3, \"b\": \"TRUE\"}",
        "{\"i\": 2.0, \"f\": 0.30000000000000004, \"d\": 2e23}",
        "{\"i\": \"7\", \"cents\": 12.5}"
      })
  void oneThatFitsIsTakenHoweverItIsSpelled(String json) {
    publish("narrow", json);

    assertThat(seen).hasSize(1);
  }

  @Test
  void aStoredValueThatNoLongerFitsWaitsForAVersionThatHoldsIt() {
    var bench = new Bench();

    assertThat(bench.read(bench.publish(new Wide(7)), Slim.class)).isEqualTo(new Slim(7));
    assertThatThrownBy(() -> bench.read(bench.publish(new Wide(3_000_000_000L)), Slim.class))
        .hasMessageContaining("does not fit Slim.n")
        .isInstanceOfSatisfying(
            UnreadableEvent.class, it -> assertThat(it.otherVersion()).isTrue());
  }

  @Test
  void soDoesOneThatWasReceivedWithoutThatCheck() {
    var bench = new Bench();
    var received =
        new StoredEvent(
            "1",
            bench.publish(new Slim(1)).kind(),
            "counts",
            null,
            1,
            Map.of(StoredEvent.SOURCE, "shop"),
            "{\"n\": 2.7}".getBytes(UTF_8));

    assertThatThrownBy(() -> bench.read(received, Slim.class))
        .hasMessageContaining("does not fit Slim.n");
  }

  @Test
  void aSenderMayOmitOptionalFieldsAndAddOthers() {
    publish("lenient", "{\"id\": \"1\", \"extra\": 1}");
    publish("lenient", "{\"id\": \"2\", \"address\": {\"city\": \"Bern\", \"extra\": 1}}");
    publish("ping", "{}");

    assertThat(seen)
        .containsExactlyInAnyOrder(
            new Lenient("1", Optional.empty(), null, null, null),
            new Lenient("2", Optional.empty(), null, null, new Address("Bern", null)),
            new Ping(Optional.empty()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"ref\": \"1\"}", "{\"id\": \"1\", \"address\": {\"town\": \"Bern\"}}"})
  void anyOtherMissingFieldBesideAnUnknownOneIsARename(String json) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> publish("lenient", json))
        .withMessageContaining("looks like a rename");
  }

  @Test
  void soIsAnOptionalOneInAnEventThatTheApplicationWrote() {
    var bench = new Bench();

    assertThatThrownBy(() -> bench.read(bench.publish(new Noted("x")), Remarked.class))
        .hasMessageContaining("lacks the field 'remark'");
  }

  private void publish(String type, String json) {
    outbox.inTransaction(() -> outbox.publish(Envelope.json(type, json)));
    outbox.deliver();
  }

  private List<String> found(EventSearch search) {
    return outbox.admin().find(search, 9).events().stream().map(EventSummary::key).toList();
  }
}

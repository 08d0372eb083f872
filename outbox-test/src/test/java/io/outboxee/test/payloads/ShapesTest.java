package io.outboxee.test.payloads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.outboxee.Durable;
import io.outboxee.EventSearch;
import io.outboxee.internal.event.Bench;
import io.outboxee.internal.jsonb.JsonbCodec;
import io.outboxee.spi.StoredEvent;
import io.outboxee.test.TestOutbox;
import jakarta.enterprise.event.Observes;
import jakarta.json.bind.JsonbBuilder;
import jakarta.json.bind.JsonbConfig;
import jakarta.json.bind.adapter.JsonbAdapter;
import jakarta.json.bind.annotation.JsonbDateFormat;
import jakarta.json.bind.annotation.JsonbNumberFormat;
import jakarta.json.bind.annotation.JsonbProperty;
import jakarta.json.bind.annotation.JsonbTransient;
import jakarta.json.bind.annotation.JsonbTypeAdapter;
import jakarta.json.bind.config.PropertyNamingStrategy;
import java.io.InputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.sql.Time;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Year;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The JSON of the shapes that JSON-B cannot bind alone. Stored events depend on it. */
class ShapesTest {

  private static final Currency EUR = Currency.getInstance("EUR");

  public record Jdk(
      Currency a, Locale b, Year c, Charset d, Pattern e, InetAddress f, AtomicLong g) {}

  public record Loose(Time at, Serializable id, CharSequence text, Iterable<Currency> all) {}

  public sealed interface Result<T> {}

  public record Ok<V>(V value) implements Result<V> {}

  public enum Failed implements Result<Currency> {
    TIMEOUT
  }

  public sealed interface Pending<T> extends Result<T> {}

  public record Queued<T>() implements Pending<T> {}

  public record Results(List<Result<Currency>> results) {}

  /** As JPA wants an embeddable. */
  public static class Money {
    private BigDecimal amount;
    private Currency currency;

    protected Money() {}

    public Money(BigDecimal amount, Currency currency) {
      this.amount = amount;
      this.currency = currency;
    }

    public BigDecimal getAmount() {
      return amount;
    }

    public Currency getCurrency() {
      return currency;
    }
  }

  public static final class Fluent {
    private final String name;

    private Fluent(String name) {
      this.name = name;
    }

    public String name() {
      return name;
    }
  }

  public static class Currencies extends ArrayList<Currency> {}

  public record Wallet(Currencies currencies, Map<Currency, Integer> coins) {}

  public record Checked(@JsonbProperty("order_id") String id) {
    public Checked(String id) {
      this.id = id.strip();
    }
  }

  public static class MoneyAsText implements JsonbAdapter<Money, String> {
    @Override
    public String adaptToJson(Money money) {
      return money.amount + " " + money.currency;
    }

    @Override
    public Money adaptFromJson(String text) {
      return new Money(
          new BigDecimal(text.split(" ")[0]), Currency.getInstance(text.split(" ")[1]));
    }
  }

  record Annotated(
      @JsonbProperty("unit") Currency currency,
      @JsonbDateFormat("dd.MM.yyyy") LocalDate due,
      @JsonbNumberFormat(value = "#,##0.00", locale = "en") double rate,
      @JsonbTypeAdapter(MoneyAsText.class) Money fee,
      @JsonbTransient String secret) {}

  public record Priced(Money netPrice, Locale userLocale, String giftNote) {}

  public record Helped(String code) {
    public Currency getCurrency() {
      return Currency.getInstance(code);
    }
  }

  public interface Vague {}

  public record HoldsVague(Map<String, List<Vague>> values) {}

  public record Line(InputStream content) {}

  public record HoldsStream(Optional<Line> line) {}

  public static class Unnamed {
    private final int size;

    public Unnamed(int other) {
      size = other;
    }

    public int getSize() {
      return size;
    }
  }

  public record HoldsUnnamed(Unnamed box) {}

  public class Inner {}

  public record HoldsInner(Inner inner) {}

  public record Chain(Currency currency, List<Chain> next) {}

  public interface Secretive {
    @JsonbTransient
    String getToken();
  }

  public static class Wired implements Secretive {
    public Currency currency = EUR;

    @Override
    public String getToken() {
      return "s3cret";
    }

    public void setListener(Runnable listener) {}
  }

  private static final Money FEE = new Money(BigDecimal.TEN, EUR);

  static Stream<Arguments> written() {
    var currencies = new Currencies();
    currencies.add(EUR);
    return Stream.of(
        arguments(
            new Jdk(
                EUR,
                Locale.CANADA_FRENCH,
                Year.of(2027),
                StandardCharsets.UTF_8,
                Pattern.compile("a+"),
                InetAddress.getLoopbackAddress(),
                new AtomicLong(7)),
            "{'a':'EUR','b':'fr-CA','c':'2027','d':'UTF-8','e':'a+','f':'127.0.0.1','g':7}"),
        arguments(
            new Loose(new Time(1500), "7", "text", List.of(EUR)),
            "{'all':['EUR'],'at':'1970-01-01T00:00:01.5Z[UTC]','id':'7','text':'text'}"),
        arguments(
            new Results(List.of(new Queued<>(), new Ok<>(EUR), Failed.TIMEOUT)),
            "{'results':[{'@type':'Queued'},{'@type':'Ok','value':'EUR'},"
                + "{'@type':'Failed','value':'TIMEOUT'}]}"),
        arguments(FEE, "{'amount':10,'currency':'EUR'}"),
        arguments(new Fluent("tea"), "{'name':'tea'}"),
        arguments(
            new Wallet(currencies, Map.of(EUR, 2)), "{'coins':{'EUR':2},'currencies':['EUR']}"),
        arguments(new Wired(), "{'currency':'EUR'}"),
        arguments(new Checked("7"), "{'order_id':'7'}"),
        arguments(
            new Annotated(EUR, LocalDate.of(2027, 1, 31), 1234.5, FEE, null),
            "{'due':'31.01.2027','fee':'10 EUR','rate':'1,234.50','unit':'EUR'}"));
  }

  @ParameterizedTest
  @MethodSource("written")
  void isWrittenAndReadBack(Object event, String json) {
    var bench = new Bench();
    StoredEvent stored = bench.publish(event);
    assertThatCode(() -> bench.events.format().codecOf(event.getClass()).check(event.getClass()))
        .doesNotThrowAnyException();

    assertThat(stored.json()).isEqualTo(json.replace('\'', '"'));
    assertThat(bench.read(stored, event.getClass()))
        .usingRecursiveComparison()
        .withEqualsForType((a, b) -> a.pattern().equals(b.pattern()), Pattern.class)
        .isEqualTo(event);
  }

  public abstract static class DomainEvent {
    private final UUID eventId = UUID.randomUUID();

    public UUID getEventId() {
      return eventId;
    }
  }

  public static class Shipped extends DomainEvent {
    public final Instant at = Instant.now();
    private final String order;
    private final List<String> parcels = new ArrayList<>();

    public Shipped(String order) {
      this.order = order;
    }

    public String getOrder() {
      return order;
    }

    public List<String> getParcels() {
      return parcels;
    }
  }

  @Test
  void aFinalFieldThatItsClassFillsComesBackAsItWasPublished() {
    var event = new Shipped("7");
    event.getParcels().add("A");
    var bench = new Bench();

    assertThat(bench.read(bench.publish(event), Shipped.class))
        .usingRecursiveComparison()
        .isEqualTo(event);
  }

  public static class Fixed {
    public final Currency currency = EUR;
    private final String card = "4242";
    private final StringBuilder pin = new StringBuilder("1234");

    public String getCard() {
      return card.replace('2', '*');
    }

    public String getPin() {
      return "*".repeat(pin.length());
    }
  }

  @Test
  void oneThatIsAlwaysTheSameIsWrittenAsJsonbAloneWritesIt() {
    assertThat(new Bench().publish(new Fixed()).json())
        .isEqualTo(JsonbCodec.defaultJsonb().toJson(new Fixed()));
  }

  public record Places(List<Locale> locales, List<TimeZone> zones) {}

  @Test
  void everyLocaleAndTimeZoneComesBackEqual() {
    var bench = new Bench();
    var places =
        new Places(
            List.of(Locale.getAvailableLocales()),
            Stream.of(TimeZone.getAvailableIDs()).map(TimeZone::getTimeZone).toList());

    assertThat(bench.read(bench.publish(places), Places.class)).isEqualTo(places);
  }

  @Test
  void theApplicationsOwnJsonbStillDecides() {
    var config =
        new JsonbConfig()
            .withAdapters(new MoneyAsText())
            .withPropertyNamingStrategy(PropertyNamingStrategy.LOWER_CASE_WITH_UNDERSCORES);
    try (TestOutbox outbox = TestOutbox.builder().jsonb(JsonbBuilder.create(config)).build()) {
      outbox.inTransaction(() -> outbox.publish(new Priced(FEE, Locale.GERMAN, null)));
      outbox.deliver();

      assertThat(outbox.admin().find(EventSearch.all(), 9).events()).hasSize(1);
      assertThat(outbox.admin().event(1).orElseThrow().json())
          .isEqualTo("{\"net_price\":\"10 EUR\",\"user_locale\":\"de\"}");
    }
  }

  @Test
  void whatAHelperGivesIsWrittenAsJsonbAloneWritesIt() {
    var event = new Helped("EUR");

    assertThat(new Bench().publish(event).json())
        .isEqualTo(JsonbCodec.defaultJsonb().toJson(event));
  }

  @Test
  void theLimitsHoldForThemToo() {
    List<Chain> loop = new ArrayList<>();
    loop.add(new Chain(EUR, loop));
    List<Chain> endless = Collections.nCopies(Integer.MAX_VALUE, new Chain(EUR, null));
    var bench = new Bench(Map.of("outbox.max-payload", "64 KiB"));

    assertThatThrownBy(() -> bench.publish(loop.get(0))).hasMessageContaining("back to itself");
    assertThatThrownBy(() -> bench.publish(new Chain(EUR, endless)))
        .hasMessageContaining("65536 bytes");
  }

  @Test
  void aClassThatCanNeverBeReadBackIsFoundBeforeAnyEventWithTheFieldAndTheRemedy() {
    Object consumer =
        new Object() {
          @Durable("vague")
          void vague(@Observes HoldsVague event) {}

          @Durable("stream")
          void stream(@Observes HoldsStream event) {}

          @Durable("unnamed")
          void unnamed(@Observes HoldsUnnamed event) {}

          @Durable("inner")
          void inner(@Observes HoldsInner event) {}
        };

    assertThatThrownBy(() -> TestOutbox.create().observe(consumer))
        .hasMessageContainingAll(
            "HoldsVague.values back. Nothing says which class",
            "HoldsStream.line.content back. It is a java.io.InputStream",
            "HoldsUnnamed.box back",
            "-parameters",
            "HoldsInner.inner back",
            "Make it static");
  }

  @Test
  void publishGivesTheSameRemedy() {
    assertThatThrownBy(() -> new Bench().publish(new HoldsUnnamed(new Unnamed(1))))
        .hasMessageContainingAll("HoldsUnnamed.box", "-parameters");
  }
}

package io.outboxee.internal.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import jakarta.json.Json;
import jakarta.json.JsonObject;
import jakarta.json.bind.annotation.JsonbSubtype;
import jakarta.json.bind.annotation.JsonbTransient;
import jakarta.json.bind.annotation.JsonbTypeInfo;
import jakarta.persistence.Entity;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What is read is what was published, or it is refused at publish. */
class ReadBackTest {

  private static final String SECRET = "s3cret";

  /** It has no equals. */
  public static class Line {
    public String item;
    public BigDecimal price;

    static Line of(String item, String price) {
      Line line = new Line();
      line.item = item;
      line.price = new BigDecimal(price);
      return line;
    }
  }

  public static class GiftLine extends Line {}

  /** Its equals hides the field that JSON-B cannot set. */
  public static class Account {
    public int id;
    private String token;

    public String getToken() {
      return token;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Account account && account.id == id;
    }

    @Override
    public int hashCode() {
      return id;
    }
  }

  public static class Cached {
    public transient Object memo = new Object();
    private Object lock = new Object();

    @JsonbTransient
    public Object getLock() {
      return lock;
    }
  }

  @JsonbTypeInfo({
    @JsonbSubtype(alias = "card", type = Card.class),
    @JsonbSubtype(alias = "cash", type = Cash.class)
  })
  public sealed interface Payment {}

  public record Card(String number) implements Payment {}

  public record Cash(long cents) implements Payment {}

  public interface Untyped {}

  public record Unknown(String text) implements Untyped {}

  @Entity
  public static class Customer {}

  public record Text(String text) {}

  public record Numbers(long a, double b, float c, BigDecimal d, BigInteger e, char f) {}

  public record Times(Instant a, LocalDate b, OffsetDateTime c, ZonedDateTime d, Duration e) {}

  public record Lines(
      List<Line> list, Set<Line> set, Map<String, Line> map, Line[] array, Optional<Line> maybe) {}

  public record Misc(byte[] bytes, Map<DayOfWeek, Set<UUID>> days, JsonObject json) {}

  public record Paid(List<Payment> payments) {}

  public record Loose(Object value) {}

  public record Vague(Untyped value) {}

  public record Accounts(List<Account> list, Set<Account> set, Map<String, Account> map) {}

  public record Ordered(List<Customer> customers) {}

  public record Masked(String text) {
    public Masked {
      if (text.startsWith("!")) {
        throw new IllegalArgumentException(text);
      }
      text = "!" + text;
    }
  }

  record Hidden(String text) {}

  static Stream<Object> faithful() {
    Line line = Line.of("tea", "1.50");
    Line other = Line.of("cup", "1E+3");
    Instant now = Instant.parse("2027-01-02T03:04:05.123456789Z");
    return Stream.of(
        new Text("\0 \" \\ \n \u2028 é 🔑"),
        new Numbers(
            Long.MIN_VALUE, 0.1, 0.1f, new BigDecimal("1.000"), BigInteger.TEN.pow(40), 'é'),
        new Times(
            now,
            LocalDate.EPOCH,
            OffsetDateTime.parse("2027-01-02T03:04:05+05:30"),
            now.atZone(java.time.ZoneId.of("Europe/Paris")),
            Duration.ofNanos(1)),
        new Lines(
            Arrays.asList(line, null, line),
            Set.of(line, other, Line.of("tea", "1.50")),
            Map.of("a", line, "b", other),
            new Line[] {other},
            Optional.of(line)),
        new Lines(null, Set.of(), Map.of(), new Line[0], Optional.empty()),
        new Misc(
            new byte[] {-1, 0},
            Map.of(DayOfWeek.MONDAY, Set.of(new UUID(1, 2))),
            Json.createObjectBuilder().add("n", 1).addNull("x").build()),
        new Paid(List.of(new Card("4242"), new Cash(5))),
        new Card("4242"),
        new Loose("text"),
        new Loose(7),
        new Hidden("text"),
        new Cached());
  }

  @ParameterizedTest
  @MethodSource("faithful")
  void accepts(Object event) {
    assertThat(new Bench().publish(event).json()).startsWith("{");
  }

  static Stream<Arguments> unfaithful() {
    Account account = new Account();
    account.token = SECRET;
    return Stream.of(
        arguments(account, "Account.token is not the same"),
        arguments(new Accounts(List.of(account), null, null), "Accounts.list[].token is not"),
        arguments(new Accounts(null, Set.of(account), null), "Accounts.set is not"),
        arguments(new Accounts(null, null, Map.of(SECRET, account)), "Accounts.map[].token is not"),
        arguments(new Loose(new UUID(1, 2)), "Loose.value is not"),
        arguments(new Loose(new Text(SECRET)), "Loose.value is not"),
        arguments(new Loose(Set.of(SECRET)), "Loose.value is not"),
        arguments(new Text(SECRET + "\ud83d"), "Text.text is not"),
        arguments(
            new Lines(List.of(new GiftLine()), null, null, null, Optional.empty()),
            "Lines.list[] is not"),
        arguments(new Vague(new Unknown(SECRET)), "cannot read Vague.value back"),
        arguments(new Masked(SECRET), "cannot read Masked back"),
        arguments(new Customer(), "Customer is an entity"),
        arguments(new Ordered(List.of()), "Ordered.customers is an entity"));
  }

  @ParameterizedTest
  @MethodSource("unfaithful")
  void refusesWithTheFieldAndNeverTheValue(Object event, String message) {
    Throwable refusal = catchThrowable(() -> new Bench().publish(event));

    assertThat(refusal).isInstanceOf(IllegalArgumentException.class).hasMessageContaining(message);
    var trace = new StringWriter();
    refusal.printStackTrace(new PrintWriter(trace));
    assertThat(trace.toString()).doesNotContain(SECRET);
  }

  @Test
  void anyTextIsReadBackEqualOrRefused() throws Exception {
    Bench bench = new Bench();
    Random random = new Random(8);
    for (int round = 0; round < 500; round++) {
      int[] points = random.ints(random.nextInt(12), 0, round % 2 == 0 ? 0x80 : 0x11000).toArray();
      Text event = new Text(new String(points, 0, points.length));
      if (UTF_8.newEncoder().canEncode(event.text())) {
        assertThat(bench.events.format().read(bench.publish(event), Text.class)).isEqualTo(event);
      } else {
        assertThatThrownBy(() -> bench.publish(event)).hasMessageContaining("Text.text");
      }
    }
  }
}

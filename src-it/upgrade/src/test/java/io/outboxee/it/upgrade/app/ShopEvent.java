package io.outboxee.it.upgrade.app;

import io.outboxee.EventKey;
import io.outboxee.EventType;
import jakarta.json.bind.annotation.JsonbProperty;
import jakarta.json.bind.annotation.JsonbSubtype;
import jakarta.json.bind.annotation.JsonbTypeInfo;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The application's events. The {@code toString} of each shows all of its content. */
public sealed interface ShopEvent {
  /** Tells this event from all others. */
  long number();

  /** Makes an event of each kind, with values that depend only on its number. */
  enum Shape {
    PLAIN,
    LARGE,
    VALUES,
    NESTED,
    BEAN;

    /** The event with this number. */
    public ShopEvent of(long number) {
      return switch (this) {
        case PLAIN -> new Text(number, "\"Grüße\" \\ 😀\n\t\0\u2028 '; -- ${x}");
        case LARGE -> new Text(number, "ä😀x".repeat(50_000));
        case VALUES -> Values.of(number);
        case NESTED -> Nested.of(number);
        case BEAN -> Bean.of(number);
      };
    }
  }

  /** Has a stored name, and no key of its own. */
  @EventType(name = Text.TYPE)
  record Text(long number, String text) implements ShopEvent {
    public static final String TYPE = "shop.text";
  }

  /** Has values that are easily changed on their way through JSON, and an enum as its key. */
  @EventType(name = "shop.values", formerly = "shop.figures")
  record Values(
      long number,
      @EventKey DayOfWeek day,
      BigDecimal amount,
      BigInteger huge,
      long smallest,
      double ratio,
      char letter,
      Instant at,
      ZonedDateTime local,
      LocalDate date,
      Duration took,
      @JsonbProperty("is_paid") boolean paid,
      String missing)
      implements ShopEvent {

    static Values of(long number) {
      return new Values(
          number,
          DayOfWeek.FRIDAY,
          new BigDecimal("12345678901234567890.10"),
          BigInteger.TWO.pow(100),
          Long.MIN_VALUE,
          0.1 + 0.2,
          'é',
          Instant.parse("2027-01-31T09:00:00.123456789Z"),
          ZonedDateTime.parse("2027-10-31T02:30+02:00[Europe/Berlin]"),
          LocalDate.of(2028, 2, 29),
          Duration.ofNanos(1_500_000_001),
          true,
          null);
    }
  }

  /** Is stored under its class's name, and has a UUID as its key. */
  record Nested(
      long number,
      @EventKey UUID customer,
      List<Line> lines,
      Map<String, List<Integer>> sizes,
      Optional<String> note,
      Payment payment)
      implements ShopEvent {

    static Nested of(long number) {
      return new Nested(
          number,
          new UUID(1, 2),
          List.of(new Line("tea", List.of()), new Line("box", List.of(new Line("", List.of())))),
          Map.of("a.b/c", List.of(1, 2)),
          Optional.of("ring twice"),
          Card.of("4111"));
    }
  }

  /** A part of {@link Nested} that holds more of its kind. */
  record Line(String item, List<Line> parts) {}

  /** A part of {@link Nested} whose JSON names its subtype. */
  @JsonbTypeInfo(key = "kind", value = @JsonbSubtype(alias = "card", type = Card.class))
  interface Payment {}

  /** The subtype of {@link Payment}. */
  final class Card implements Payment {
    public String digits;

    static Card of(String digits) {
      var card = new Card();
      card.digits = digits;
      return card;
    }

    @Override
    public String toString() {
      return "Card " + digits;
    }
  }

  /** A class with public fields, bytes, and a null in place of an initial value. */
  final class Bean implements ShopEvent {
    public long number;
    public byte[] scan;
    public String state = "new";

    static Bean of(long number) {
      var bean = new Bean();
      bean.number = number;
      bean.scan = new byte[] {0, -1, 127};
      bean.state = null;
      return bean;
    }

    @Override
    public long number() {
      return number;
    }

    @Override
    public String toString() {
      return "Bean " + number + " " + Arrays.toString(scan) + " " + state;
    }
  }
}

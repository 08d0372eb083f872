package io.outboxee.it.arquillian.shapes;

import io.outboxee.Durable;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.json.bind.annotation.JsonbDateFormat;
import jakarta.json.bind.annotation.JsonbSubtype;
import jakarta.json.bind.annotation.JsonbTypeInfo;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Year;
import java.util.Calendar;
import java.util.Collection;
import java.util.Currency;
import java.util.Date;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import lombok.Value;

/** An event of each kind that JSON-B cannot bind alone, and their consumer. */
@ApplicationScoped
public class Shapes {

  public record Values(Currency currency, Locale locale, Year year, EnumMap<DayOfWeek, Long> days)
      implements Shape {}

  public record Loaded(
      Date date, Calendar calendar, Collection<String> tags, Map<String, Object> more)
      implements Shape {}

  public record Change<T>(T before, T after) {}

  public record Renamed(Change<String> name) implements Shape {}

  public record Due(String id, @JsonbDateFormat("dd.MM.yyyy") LocalDate due) implements Shape {
    public Due(String id) {
      this(id, LocalDate.EPOCH);
    }
  }

  record Hidden(String id) implements Shape {}

  @Value
  public static class Immutable implements Shape {
    BigDecimal amount;
    boolean paid;
  }

  public sealed interface Reason {}

  public record Late(int days) implements Reason {}

  @JsonbTypeInfo({
    @JsonbSubtype(alias = "free", type = Free.class),
    @JsonbSubtype(alias = "card", type = Card.class)
  })
  public interface Payment {}

  public record Free() implements Payment {}

  public record Card(String number) implements Payment {}

  public record Cancelled(Reason reason, List<Payment> payments) implements Shape {}

  /** Text from before {@code Shipped} had the fields that have defaults. */
  public static final String OLD_SHIPMENT =
      """
      {"orderId": "A-2", "carrier": "post", "express": false, "parcels": [{}], "stops": {}}""";

  private final List<Shape> received = new CopyOnWriteArrayList<>();

  /** Those that come back equal. */
  public static List<Shape> samples() {
    return List.of(
        new Values(
            Currency.getInstance("CHF"),
            Locale.GERMANY,
            Year.of(2027),
            new EnumMap<>(Map.of(DayOfWeek.MONDAY, 1L))),
        new Renamed(new Change<>("a", "b")),
        new Due("7"),
        new Hidden("7"),
        new Immutable(BigDecimal.TEN, true),
        new Cancelled(new Late(2), List.of(new Free(), new Card("4242"))),
        ShippedKt.shipped());
  }

  /** One whose values come back as other classes of their declared types. */
  public static Loaded loaded(Calendar calendar) {
    return new Loaded(new Timestamp(1500), calendar, Set.of("a"), Map.of("n", 7));
  }

  @Durable("shapes")
  public void take(@Observes Shape shape) {
    received.add(shape);
  }

  public List<Shape> received() {
    return received;
  }
}

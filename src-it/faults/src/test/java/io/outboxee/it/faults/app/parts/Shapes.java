package io.outboxee.it.faults.app.parts;

import io.outboxee.Delivery;
import io.outboxee.Durable;
import io.outboxee.EventType;
import io.outboxee.PermanentFailure;
import io.outboxee.it.faults.app.Order;
import io.outboxee.it.faults.app.Outside;
import io.outboxee.it.faults.app.Script;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.BiFunction;

/** Events of many shapes, made from their id alone, so that the consumer can compare them. */
@ApplicationScoped
public class Shapes {
  public static final String COMPARE = "compare";

  /** Shapes that must be accepted. */
  private static final List<BiFunction<Long, Random, Shape>> PLAIN =
      List.of(
          (id, random) -> new Text(id, unicode(random)),
          (id, random) -> new Money(id, decimal(random), new BigInteger(99, random), gauss(random)),
          (id, random) -> times(id, random),
          (id, random) ->
              new Basket(
                  id,
                  List.of(line(random), line(random)),
                  Map.of(unicode(random), List.of(line(random))),
                  Set.of(new UUID(random.nextLong(), random.nextLong())),
                  Optional.of(line(random))),
          (id, random) -> new Refund.Partial(id, decimal(random)));

  /** Shapes that may be refused, but must not come back changed. */
  private static final List<BiFunction<Long, Random, Shape>> AWKWARD =
      List.of(
          (id, random) -> new Text(id, "\0" + (char) (0xD800 + random.nextInt(0x800)) + "."),
          (id, random) -> new Money(id, BigDecimal.ONE, BigInteger.ONE, Double.NaN),
          (id, random) -> new Money(id, BigDecimal.ONE, BigInteger.ONE, -0.0),
          (id, random) -> new Wrapper(id, new Refund.Partial(id, decimal(random))),
          (id, random) -> new Untyped(id, List.of(random.nextInt(), Instant.EPOCH, line(random))),
          (id, random) -> new Numbered(id, Map.of(random.nextLong(), line(random))));

  @Inject Outside outside;

  /** The lab's event in place of an order. */
  @EventType(topic = "shapes")
  public sealed interface Shape {
    long id();

    static Shape of(Order order) {
      return make(order.id());
    }
  }

  public record Text(long id, String text) implements Shape {}

  public record Money(long id, BigDecimal amount, BigInteger units, double rate) implements Shape {}

  public record Times(
      long id,
      Instant instant,
      LocalDate date,
      LocalTime time,
      LocalDateTime local,
      OffsetDateTime offset,
      ZonedDateTime zoned,
      Duration duration,
      Period period)
      implements Shape {}

  public record Line(String article, long count, BigDecimal price, Script.Step kind) {}

  public record Basket(
      long id, List<Line> lines, Map<String, List<Line>> byName, Set<UUID> ids, Optional<Line> gift)
      implements Shape {}

  public sealed interface Refund extends Shape {
    record Partial(long id, BigDecimal amount) implements Refund {}
  }

  public record Wrapper(long id, Refund refund) implements Shape {}

  public record Untyped(long id, List<Object> things) implements Shape {}

  public record Numbered(long id, Map<Long, Line> lines) implements Shape {}

  /** Whether the event with this id must be accepted. */
  public static boolean isPlain(long id) {
    return id % 2 == 0;
  }

  @Durable(COMPARE)
  void compare(@Observes Shape shape, Delivery delivery) {
    if (!shape.equals(make(shape.id()))) {
      throw new PermanentFailure("Published " + make(shape.id()) + " but read " + shape);
    }
    outside.record(COMPARE, shape.id(), delivery);
  }

  private static Shape make(long id) {
    var makers = isPlain(id) ? PLAIN : AWKWARD;
    var random = new Random(new SplittableRandom(id).nextLong());
    return makers.get((int) (id / 2 % makers.size())).apply(id, random);
  }

  private static String unicode(Random random) {
    var text = new StringBuilder("\"\\\r\n\u2028");
    for (int bound : List.of(0x80, 0xD800, Character.MAX_CODE_POINT + 1)) {
      random
          .ints(8, 1, bound)
          .filter(point -> Character.getType(point) != Character.SURROGATE)
          .forEach(text::appendCodePoint);
    }
    return text.toString();
  }

  private static double gauss(Random random) {
    return Math.scalb(random.nextGaussian(), random.nextInt(-300, 300));
  }

  private static BigDecimal decimal(Random random) {
    return new BigDecimal(new BigInteger(random.nextInt(120), random), random.nextInt(-5, 30));
  }

  private static Line line(Random random) {
    return new Line(unicode(random), random.nextLong(), decimal(random), Script.Step.WAIT);
  }

  private static Times times(long id, Random random) {
    var instant = Instant.ofEpochSecond(random.nextInt(), random.nextInt(1_000_000_000));
    ZonedDateTime zoned = instant.atZone(ZoneId.of("Asia/Tokyo"));
    return new Times(
        id,
        instant,
        zoned.toLocalDate(),
        zoned.toLocalTime(),
        zoned.toLocalDateTime(),
        instant.atOffset(ZoneOffset.ofHoursMinutes(5, 45)),
        zoned,
        Duration.ofNanos(random.nextLong()),
        Period.of(random.nextInt(99), random.nextInt(99), random.nextInt(99)));
  }
}

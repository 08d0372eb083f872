package io.outboxee.internal.payload;

import io.outboxee.support.reflect.Types;
import jakarta.json.JsonNumber;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The simple values in one place of some JSON, and the class that they were read into. Codecs cut a
 * value down to that class without a word, and this tells where one did.
 */
final class Scalars {

  private static final Map<Class<?>, Integer> BITS =
      Map.of(
          Byte.class, Byte.SIZE,
          Short.class, Short.SIZE,
          Integer.class, Integer.SIZE,
          OptionalInt.class, Integer.SIZE,
          AtomicInteger.class, Integer.SIZE,
          Long.class, Long.SIZE,
          OptionalLong.class, Long.SIZE,
          AtomicLong.class, Long.SIZE);

  private final Set<Object> values = new HashSet<>();
  private boolean hasNull;
  private @Nullable Class<?> type;

  void add(JsonValue json) {
    switch (json.getValueType()) {
      case NUMBER -> values.add(((JsonNumber) json).bigDecimalValue().stripTrailingZeros());
      case STRING -> values.add(((JsonString) json).getString());
      case TRUE -> values.add(true);
      case FALSE -> values.add(false);
      default -> hasNull = true;
    }
  }

  boolean hasValues() {
    return !values.isEmpty();
  }

  /** Whether they are no more than what a field holds before it is set. */
  boolean areDefaults() {
    return values.stream()
        .allMatch(
            value ->
                value.equals(false)
                    || (value instanceof BigDecimal number && number.signum() == 0));
  }

  /** Whether they were read into text, a number or a truth value, which no array stands for. */
  boolean isPlain() {
    return type == String.class
        || type == Boolean.class
        || (type != null && Number.class.isAssignableFrom(type) && Types.isPlatform(type));
  }

  void heldAs(Class<?> type) {
    this.type = type;
  }

  /**
   * Whether nothing was lost when the given values were read, and then written as these. One that
   * came through unchanged is right whatever the class, since an adapter may have read it.
   */
  boolean canHold(Scalars given, boolean primitive) {
    if (primitive && given.hasNull && !hasNull) {
      return false;
    }
    return given.values.stream().allMatch(value -> values.contains(value) || fits(value));
  }

  private boolean fits(Object value) {
    if (type == Boolean.class && values.stream().allMatch(Boolean.class::isInstance)) {
      return switch (value.toString().toLowerCase(Locale.ROOT)) {
        case "true", "1" -> values.contains(true);
        case "false", "0" -> true;
        default -> value instanceof Boolean;
      };
    }
    if (type == Character.class) {
      return !(value instanceof String text) || text.length() == 1;
    }
    return !(value instanceof BigDecimal number) || type == null || fits(number, type);
  }

  private static boolean fits(BigDecimal number, Class<?> type) {
    Integer bits = BITS.get(type);
    if (bits != null) {
      return number.scale() <= 0
          && number.precision() - (long) number.scale() < 20
          && number.toBigInteger().bitLength() < bits;
    } else if (type == Float.class) {
      return isNear(number, number.floatValue());
    } else if (type == Double.class || type == OptionalDouble.class) {
      return isNear(number, number.doubleValue());
    }
    return type != BigInteger.class || number.scale() <= 0;
  }

  /** A fraction may be rounded, as any is in binary. A whole number keeps each of its digits. */
  private static boolean isNear(BigDecimal number, double nearest) {
    if (Double.isInfinite(nearest) || (nearest == 0 && number.signum() != 0)) {
      return false;
    }
    return number.scale() > 0
        || new BigDecimal(nearest, new MathContext(number.precision())).compareTo(number) == 0;
  }
}

package io.outboxee.spi;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The spellings of a setting's value. Each method throws for a text that it does not know. */
final class Values {

  private static final Pattern QUANTITY = Pattern.compile("(\\d+(?:\\.\\d+)?)\\s*([a-z]*)");
  private static final Pattern COMMENT = Pattern.compile("(^|[\\s,])([#!;]|//)|#\\s");

  private Values() {}

  /** Not "none", which may as well mean no time at all. */
  static boolean isOff(String text) {
    return Set.of("off", "false", "no", "never", "forever").contains(lower(text));
  }

  static boolean flag(String text) {
    return switch (lower(text)) {
      case "true", "yes", "y", "on", "1" -> true;
      case "false", "no", "n", "off", "0" -> false;
      default -> throw new IllegalArgumentException(text);
    };
  }

  static Duration duration(String text) {
    if (lower(text).startsWith("p")) {
      return Duration.parse(text);
    }
    return Duration.ofMillis(
        quantity(
            text,
            unit ->
                switch (unit) {
                  case "ms", "milli", "millis", "millisecond", "milliseconds" -> 1;
                  case "s", "sec", "secs", "second", "seconds" -> 1000;
                  case "m", "min", "mins", "minute", "minutes" -> 60_000;
                  case "h", "hr", "hrs", "hour", "hours" -> 3_600_000;
                  case "d", "day", "days" -> 86_400_000;
                  default -> throw new IllegalArgumentException(unit);
                }));
  }

  static int size(String text) {
    return Math.toIntExact(
        quantity(
            text,
            unit ->
                switch (unit) {
                  case "", "b", "bytes" -> 1;
                  case "k", "kb", "kib" -> 1 << 10;
                  case "m", "mb", "mib" -> 1 << 20;
                  default -> throw new IllegalArgumentException(unit);
                }));
  }

  /** A properties file leaves a comment in the value, where its words would count as items. */
  static List<String> list(String text) {
    if (COMMENT.matcher(text).find()) {
      throw new IllegalArgumentException(text);
    }
    return Stream.of(text.split(",")).map(String::strip).filter(item -> !item.isEmpty()).toList();
  }

  static List<String> names(String text) {
    List<String> names = list(text);
    if (!names.stream().allMatch(StoredEvent.NAME.asMatchPredicate())) {
      throw new IllegalArgumentException(text);
    }
    return names;
  }

  static <T extends Comparable<T>> T within(T value, T min, T max) {
    if (value.compareTo(min) < 0 || value.compareTo(max) > 0) {
      throw new IllegalArgumentException(value.toString());
    }
    return value;
  }

  private static long quantity(String text, ToLongFunction<String> units) {
    Matcher parts = QUANTITY.matcher(lower(text));
    if (!parts.matches()) {
      throw new IllegalArgumentException(text);
    }
    BigDecimal unit = BigDecimal.valueOf(units.applyAsLong(parts.group(2)));
    return new BigDecimal(parts.group(1)).multiply(unit).toBigInteger().longValueExact();
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}

package io.outboxee.schema.internal;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.json.bind.Jsonb;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How the application's JSON-B writes names and simple values. Its configuration cannot be read, so
 * this has it write samples.
 */
public final class Spelling {

  private static final ZonedDateTime TIME = Instant.EPOCH.atZone(ZoneOffset.UTC);
  private static final Map<Class<?>, Object> SAMPLES = samples();
  private static final Pattern CAPITAL = Pattern.compile("(?<=.)\\p{Lu}");

  private final Jsonb jsonb;
  private final String sampleName;

  /** Shows the naming strategy. JSON-B needs it to be public. */
  public record Named(int twoWords) {}

  Spelling(Jsonb jsonb) {
    this.jsonb = jsonb;
    sampleName = written(new Named(1)).fieldNames().next();
  }

  /** The name of a field under the naming strategy, if that is a standard one. */
  String name(String field) {
    String capitalized = Character.toUpperCase(field.charAt(0)) + field.substring(1);
    return switch (sampleName) {
      case "two-words" -> CAPITAL.matcher(field).replaceAll("-$0").toLowerCase(Locale.ROOT);
      case "two_words" -> CAPITAL.matcher(field).replaceAll("_$0").toLowerCase(Locale.ROOT);
      case "TwoWords" -> capitalized;
      case "Two Words" -> capitalized.replaceAll("(?<=\\p{Ll})\\p{Lu}", " $0");
      default -> field;
    };
  }

  /** The JSON type of a simple Java type, if it is one. */
  Optional<String> type(Class<?> type) {
    return Optional.ofNullable(SAMPLES.get(MethodType.methodType(type).wrap().returnType()))
        .map(this::written)
        .map(
            value ->
                value.isIntegralNumber()
                    ? "integer"
                    : value.getNodeType().name().toLowerCase(Locale.ROOT));
  }

  /** A value as JSON. It goes in a list, since strict I-JSON allows no bare one. */
  JsonNode written(Object value) {
    return Trees.read("A sample", jsonb.toJson(new ArrayList<>(List.of(value)))).path(0);
  }

  private static Map<Class<?>, Object> samples() {
    return Stream.<Object>of(
            "a",
            'a',
            true,
            (byte) 1,
            (short) 1,
            1,
            1L,
            0.5f,
            0.5,
            BigInteger.ONE,
            new BigDecimal("0.5"),
            new byte[] {1},
            new UUID(0, 0),
            URI.create("a"),
            Duration.ZERO,
            Period.ZERO,
            TIME,
            TIME.toInstant(),
            TIME.toOffsetDateTime(),
            TIME.toLocalDateTime(),
            TIME.toLocalDate(),
            TIME.toLocalTime())
        .collect(Collectors.toUnmodifiableMap(Object::getClass, sample -> sample));
  }
}

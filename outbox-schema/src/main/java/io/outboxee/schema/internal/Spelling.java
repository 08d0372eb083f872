package io.outboxee.schema.internal;

import com.fasterxml.jackson.databind.JsonNode;
import io.outboxee.PayloadCodec;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How a codec writes simple values. Its configuration cannot be read, so it writes samples. */
final class Spelling {

  private static final ZonedDateTime TIME = Instant.EPOCH.atZone(ZoneOffset.UTC);
  private static final Map<Class<?>, Object> SAMPLES = samples();

  private final PayloadCodec codec;

  Spelling(PayloadCodec codec) {
    this.codec = codec;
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
    var json = new StringWriter();
    try {
      codec.write(new ArrayList<>(List.of(value)), json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Trees.read("A sample", json.toString()).path(0);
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

package io.outboxee.test.payloads;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.Envelope;
import io.outboxee.internal.event.Bench;
import io.outboxee.internal.jsonb.JsonbCodec;
import io.outboxee.spi.StoredEvent;
import jakarta.json.JsonValue;
import jakarta.json.bind.Jsonb;
import java.io.ByteArrayOutputStream;
import java.io.StringWriter;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compiles random event classes and publishes random instances of them. {@code -Dshapes.from=7
 * -Dshapes.count=1} replays a seed.
 */
class GeneratedShapesTest {

  private static final Bench BENCH = new Bench();
  private static ClassLoader loader;

  static LongStream seeds() {
    long from = Long.getLong("shapes.from", 0);
    return LongStream.range(from, from + Long.getLong("shapes.count", 150));
  }

  @BeforeAll
  static void compile(@TempDir Path folder) throws Exception {
    List<String> arguments =
        new ArrayList<>(List.of("-parameters", "-nowarn", "-encoding", "UTF-8", "-d", "" + folder));
    for (long seed : seeds().toArray()) {
      Path file = folder.resolve("Seed" + seed + ".java");
      arguments.add("" + Files.writeString(file, "package p;" + Sources.IMPORTS + sourceOf(seed)));
    }
    var errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, errors, arguments.toArray(String[]::new));
    assertThat(status).withFailMessage(errors.toString(UTF_8)).isZero();
    loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, Values.class.getClassLoader());
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void whatIsReadIsWhatWasPublished(long seed) throws Exception {
    for (Object event :
        (Object[]) loader.loadClass("p.Seed" + seed).getMethod("events").invoke(null)) {
      try {
        check(event);
      } catch (RuntimeException | AssertionError e) {
        throw new AssertionError("Seed %s: %s%n%s".formatted(seed, e, sourceOf(seed)), e);
      }
    }
  }

  private static void check(Object event) {
    Class<?> type = event.getClass();
    StoredEvent stored = BENCH.publish(event);
    assertThat(dump(BENCH.read(stored, type))).isEqualTo(dump(event));

    writtenByJsonbAlone(event).ifPresent(json -> assertThat(stored.json()).isEqualTo(json));

    String widened = "{\"unknown\":[1]," + stored.json().substring(1);
    StoredEvent taken = BENCH.publish(Envelope.json(type.getName(), widened));
    assertThat(dump(BENCH.read(taken, type))).isEqualTo(dump(event));
  }

  /** The JSON of an event that JSON-B reads back the same with no help. */
  private static Optional<String> writtenByJsonbAlone(Object event) {
    Jsonb alone = JsonbCodec.defaultJsonb();
    try {
      var text = new StringWriter();
      alone.toJson(event, text);
      String json = text.toString();
      return Optional.of(json)
          .filter(it -> dump(alone.fromJson(it, event.getClass())).equals(dump(event)));
    } catch (RuntimeException e) {
      return Optional.empty();
    }
  }

  private static String sourceOf(long seed) {
    return new Sources(seed * 0x9E3779B97F4A7C15L).holder("Seed" + seed);
  }

  /** All the state of a value as text, worked out apart from the library's own comparison. */
  private static String dump(Object value) {
    if (value == null || value instanceof JsonValue) {
      return String.valueOf(value);
    } else if (value instanceof Optional<?> optional) {
      return "Optional " + dump(optional.orElse(null));
    } else if (value instanceof Map<?, ?> map) {
      return sorted(
          map.entrySet().stream().map(it -> dump(it.getKey()) + "=" + dump(it.getValue())));
    } else if (value instanceof Collection<?> collection) {
      return sorted(collection.stream().map(GeneratedShapesTest::dump));
    } else if (value instanceof Object[] array) {
      return Stream.of(array).map(GeneratedShapesTest::dump).collect(joining(",", "[", "]"));
    }
    return value.getClass().getClassLoader() == null || value instanceof Date
        ? dumpOfJdk(value)
        : value.getClass().getName()
            + sorted(Stream.of(value.getClass().getDeclaredFields()).map(it -> dump(it, value)));
  }

  private static String dumpOfJdk(Object value) {
    if (value instanceof Date date) {
      return "Date " + date.getTime();
    } else if (value instanceof Calendar calendar) {
      return calendar.getTimeInMillis() + " " + calendar.getTimeZone().getRawOffset();
    } else if (value instanceof Number number) {
      return new BigDecimal(number.toString()).toString();
    }
    return value instanceof byte[] bytes ? Arrays.toString(bytes) : value.getClass() + " " + value;
  }

  private static String dump(Field field, Object owner) {
    try {
      field.setAccessible(true);
      return field.getName() + ":" + dump(field.get(owner));
    } catch (IllegalAccessException e) {
      throw new AssertionError(e);
    }
  }

  private static String sorted(Stream<String> parts) {
    return parts.sorted().collect(joining(",", "{", "}"));
  }
}

package io.outboxee.internal.jsonb;

import io.outboxee.internal.jsonb.Mapping.Gap;
import io.outboxee.spi.JsonbFormat;
import io.outboxee.support.reflect.Property;
import io.outboxee.support.reflect.Types;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import jakarta.json.bind.JsonbConfig;
import jakarta.json.stream.JsonGenerator;
import java.io.IOException;
import java.io.Writer;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * JSON-B as a codec. A class that JSON-B binds by itself goes to it whole.
 *
 * <p>Other classes have a gap somewhere: a {@code Currency}, a sealed interface, a record with two
 * constructors. JSON-B's adapters and serializers cannot fill those, since each is tied to one
 * class that its source code names, and none can be added to a {@code Jsonb} that the application
 * has built. So a {@link Mapping} does an adapter's work from outside. It takes apart only the
 * objects on the way to a gap, and JSON-B writes and reads all that is beside and below them.
 *
 * <p>An event that has no value in a gap is always written by JSON-B alone. So stored events and
 * the JSON that others rely on do not depend on the mappings.
 */
public final class JsonbCodec implements JsonbFormat {

  private static final int MAX_CAUSES = 400;
  private static final Pattern FIELD =
      Pattern.compile("Unable to (?:de)?serialize property '([^']+)'");

  private final Jsonb jsonb;
  private final Provider provider;
  private final Mappings mappings;

  /** Uses this JSON-B, with its adapters, its naming and its other settings. */
  public JsonbCodec(Jsonb jsonb) {
    this.jsonb = jsonb;
    this.provider = new Provider(jsonb);
    this.mappings = new Mappings(provider);
  }

  /** For applications without their own. It writes nulls, which a field's default would replace. */
  public static Jsonb defaultJsonb() {
    return JsonbBuilder.create(new JsonbConfig().withNullValues(true));
  }

  @Override
  public String name() {
    return "JSON-B";
  }

  @Override
  public void write(Object value, Writer json) throws IOException {
    Class<?> type = value.getClass();
    try {
      if (mappings.needsHelp(value, type)) {
        writeWithHelp(value, json);
      } else if (!mappings.mayUpsetWriter(type)) {
        jsonb.toJson(value, json);
      } else {
        Optional<String> text = mappings.unlessUpset(type, () -> provider.text(value, type));
        if (text.isPresent()) {
          json.write(text.get());
        } else {
          writeWithHelp(value, json);
        }
      }
    } catch (RuntimeException e) {
      throw failure(type, e);
    }
  }

  private void writeWithHelp(Object value, Writer json) {
    JsonGenerator generator = provider.generator(json);
    mappings.exact(value.getClass()).write(value, generator);
    generator.close();
  }

  @Override
  public <T> @Nullable T read(String json, Class<T> type) throws Failure {
    Gap gap = mappings.gapWithin(type);
    if (gap.compareTo(Gap.SOMETIMES_FAILS) <= 0) {
      try {
        return jsonb.fromJson(json, type);
      } catch (RuntimeException e) {
        if (gap == Gap.NONE) {
          throw failure(type, e);
        }
      }
    }
    try {
      return type.cast(mappings.read(provider.parse(json), type));
    } catch (RuntimeException e) {
      return readUnaided(json, type).orElseThrow(() -> failure(type, e));
    }
  }

  /**
   * JSON-B can do some things that a mapping cannot, such as inject an adapter. Its reading counts
   * if that gives the very same text again, since then it has left nothing out.
   */
  private <T> Optional<T> readUnaided(String json, Class<T> type) {
    try {
      return Optional.ofNullable(jsonb.fromJson(json, type))
          .filter(value -> provider.text(value, type).equals(json));
    } catch (RuntimeException e) {
      return Optional.empty();
    }
  }

  @Override
  public boolean honours(Class<? extends Annotation> annotation) {
    return annotation.getName().startsWith("jakarta.json.bind.");
  }

  @Override
  public Optional<String> nameOf(Class<?> owner, Field field) {
    return Property.isTransient(field)
        ? Optional.empty()
        : Property.givenName(field)
            .or(() -> Optional.of(provider.nameOf(Accessors.propertyOf(owner, field))));
  }

  @Override
  public String spell(String name) {
    return provider.nameOf(name);
  }

  @Override
  public Map<String, Class<?>> subtypesOf(Class<?> type) {
    return mappings.of(type) instanceof SubtypeMapping ? Types.subtypes(type) : Map.of();
  }

  @Override
  public void check(Class<?> type) throws Failure {
    List<Mappings.Obstacle> obstacles = mappings.obstaclesIn(type);
    if (!obstacles.isEmpty()) {
      throw new Failure(obstacles.get(0).fields(), obstacles.get(0).remedy(), null);
    }
  }

  /** Yasson names the field in the message of each exception on the way up. */
  private Failure failure(Class<?> type, RuntimeException cause) {
    List<String> fields =
        Stream.<Throwable>iterate(cause, Objects::nonNull, Throwable::getCause)
            .limit(MAX_CAUSES)
            .map(each -> FIELD.matcher(String.valueOf(each.getMessage())))
            .filter(Matcher::lookingAt)
            .map(match -> match.group(1))
            .toList();
    String remedy =
        mappings.obstaclesIn(type).stream()
            .filter(obstacle -> obstacle.fields().equals(fields))
            .map(Mappings.Obstacle::remedy)
            .findFirst()
            .orElse("");
    return new Failure(fields, remedy, cause);
  }
}

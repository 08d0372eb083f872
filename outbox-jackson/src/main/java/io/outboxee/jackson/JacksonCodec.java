package io.outboxee.jackson;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.outboxee.PayloadCodec;
import io.outboxee.jackson.internal.Introspection;
import io.outboxee.jackson.internal.Obstacles;
import java.io.IOException;
import java.io.Writer;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads events with Jackson. On a server the module adds one by itself, so this class is
 * for tests, and for a mapper that is not the application's {@code ObjectMapper} bean.
 */
public final class JacksonCodec implements PayloadCodec {

  private final ObjectWriter writer;
  private final ObjectReader reader;
  private final Introspection introspection;
  private final Obstacles obstacles;

  /** Uses a mapper with the Jackson modules that the application has, and times in ISO 8601. */
  public JacksonCodec() {
    this(
        JsonMapper.builder()
            .findAndAddModules()
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .disable(SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
            .enable(SerializationFeature.WRITE_DATES_WITH_ZONE_ID)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build());
  }

  /**
   * Uses this mapper, and does not change it. Whatever it is set to, added and removed fields are
   * tolerated, a time keeps its offset, and an unknown enum constant is not read as null.
   */
  public JacksonCodec(ObjectMapper mapper) {
    writer = mapper.writer().without(SerializationFeature.FAIL_ON_EMPTY_BEANS);
    reader =
        mapper
            .reader()
            .withoutFeatures(
                DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
                DeserializationFeature.FAIL_ON_IGNORED_PROPERTIES,
                DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES,
                DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE,
                DeserializationFeature.READ_UNKNOWN_ENUM_VALUES_AS_NULL);
    introspection = new Introspection(mapper);
    obstacles = new Obstacles(mapper, introspection);
  }

  @Override
  public String name() {
    return "Jackson";
  }

  @Override
  public void write(Object value, Writer json) throws IOException {
    try {
      writer.writeValue(json, value);
    } catch (JsonMappingException e) {
      throw failure(value.getClass(), e);
    }
  }

  @Override
  public <T> @Nullable T read(String json, Class<T> type) throws IOException {
    try {
      return reader.forType(type).readValue(json);
    } catch (JsonMappingException e) {
      throw failure(type, e);
    }
  }

  @Override
  public boolean honours(Class<? extends Annotation> annotation) {
    return annotation.getName().startsWith("com.fasterxml.jackson.");
  }

  @Override
  public Optional<String> nameOf(Class<?> owner, Field field) {
    return introspection.nameOf(owner, field);
  }

  @Override
  public Map<String, Class<?>> subtypesOf(Class<?> type) {
    return introspection.subtypesOf(type);
  }

  @Override
  public void check(Class<?> type) throws Failure {
    var first = obstacles.in(type).entrySet().stream().findFirst();
    if (first.isPresent()) {
      throw new Failure(first.get().getKey(), first.get().getValue(), null);
    }
  }

  private static boolean isMap(@Nullable Object from) {
    return from instanceof Map
        || (from instanceof Class<?> type && Map.class.isAssignableFrom(type));
  }

  /** The key of a map is a value, so it is no part of the path. */
  private Failure failure(Class<?> type, JsonMappingException cause) {
    List<String> fields =
        cause.getPath().stream()
            .filter(step -> !isMap(step.getFrom()))
            .map(JsonMappingException.Reference::getFieldName)
            .filter(Objects::nonNull)
            .toList();
    return new Failure(fields, obstacles.in(type).getOrDefault(fields, ""), cause);
  }
}

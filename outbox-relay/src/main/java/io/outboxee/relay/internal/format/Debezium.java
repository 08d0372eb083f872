package io.outboxee.relay.internal.format;

import io.outboxee.support.reflect.Types;
import jakarta.json.JsonNumber;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes off what Debezium's outbox router and Kafka Connect put around a payload. The router sends
 * its payload column as a JSON string unless it is told to expand it, and Connect's converter puts
 * each value, also a key, beside its schema.
 */
public final class Debezium {

  private static final Set<String> WRAPPER = Set.of("schema", "payload");

  private Debezium() {}

  /**
   * The payload in an event's data, or the very same data if nothing is around it.
   *
   * @param type the event's class if it is known, which may have a schema and a payload of its own
   */
  public static JsonValue payload(JsonValue data, @Nullable Class<?> type) {
    JsonValue expanded = expand(data);
    return unwrap(expanded)
        .map(Debezium::expand)
        .filter(JsonObject.class::isInstance)
        .filter(inner -> type == null || !isWrapper(type) || unwrap(inner).isPresent())
        .orElse(expanded);
  }

  /** The text of a key that Connect's converter may have written as JSON. */
  public static String key(String key) {
    return JsonText.tryParse(key)
        .flatMap(json -> json instanceof JsonString ? Optional.of(json) : unwrap(json))
        .filter(value -> value instanceof JsonString || value instanceof JsonNumber)
        .map(JsonText::text)
        .orElse(key);
  }

  private static JsonValue expand(JsonValue value) {
    return value instanceof JsonString text
        ? JsonText.tryParse(text.getString()).filter(JsonObject.class::isInstance).orElse(value)
        : value;
  }

  private static Optional<JsonValue> unwrap(JsonValue value) {
    return value instanceof JsonObject object
            && object.keySet().equals(WRAPPER)
            && (object.isNull("schema") || object.get("schema") instanceof JsonObject)
        ? Optional.ofNullable(object.get("payload"))
        : Optional.empty();
  }

  private static boolean isWrapper(Class<?> type) {
    return Types.lineage(type).stream()
        .flatMap(each -> Arrays.stream(each.getDeclaredFields()))
        .map(Field::getName)
        .toList()
        .containsAll(WRAPPER);
  }
}

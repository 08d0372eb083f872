package io.outboxee.internal.jsonb;

import static java.util.Objects.requireNonNull;

import io.outboxee.support.reflect.Types;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import jakarta.json.stream.JsonGenerator;
import java.lang.reflect.Type;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A map is an object if its keys are simple values, and otherwise an array of keys and values. */
final class MapMapping implements Mapping {

  private static final String KEY = "key";
  private static final String VALUE = "value";

  private final Mappings mappings;
  private final Class<?> raw;
  private final Type keys;
  private final Type values;

  MapMapping(Mappings mappings, Type type) {
    this.mappings = mappings;
    this.raw = Generics.raw(type);
    this.keys = Generics.argument(type, Map.class, 0);
    this.values = Generics.argument(type, Map.class, 1);
  }

  /** JSON-B cannot make an {@code EnumMap}, and overlooks the types that a superclass declares. */
  @Override
  public Gap gap() {
    return raw == EnumMap.class || !Types.isPlatform(raw) ? Gap.UNRELIABLE : Gap.NONE;
  }

  @Override
  public List<Part> parts() {
    return List.of(new Part("", keys), new Part("", values));
  }

  @Override
  public Optional<String> obstacle() {
    return Mapping.unlessEmptyIsMade(raw, this::empty);
  }

  @Override
  public boolean needsHelp(Object value) {
    return ((Map<?, ?>) value)
        .entrySet().stream()
            .anyMatch(
                entry ->
                    mappings.needsHelp(entry.getKey(), keys)
                        || mappings.needsHelp(entry.getValue(), values));
  }

  @Override
  public void write(Object value, JsonGenerator json) {
    Map<?, ?> map = (Map<?, ?>) value;
    if (LeafMapping.isValue(Generics.raw(keys)) || mappings.of(keys) instanceof ValueMapping) {
      json.writeStartObject();
      map.forEach((key, each) -> mappings.write(each, values, json.writeKey(textOf(key))));
    } else {
      json.writeStartArray();
      map.forEach(
          (key, each) -> {
            mappings.write(key, keys, json.writeStartObject().writeKey(KEY));
            mappings.write(each, values, json.writeKey(VALUE));
            json.writeEnd();
          });
    }
    json.writeEnd();
  }

  @Override
  public Object read(JsonValue json) {
    Map<@Nullable Object, @Nullable Object> map = empty();
    if (json instanceof JsonObject members) {
      members.forEach(
          (name, value) ->
              map.put(
                  mappings.read(mappings.provider().jsonp().createValue(name), keys),
                  mappings.read(value, values)));
    } else {
      for (JsonValue each : json.asJsonArray()) {
        JsonObject entry = each.asJsonObject();
        map.put(
            mappings.read(entry.getOrDefault(KEY, JsonValue.NULL), keys),
            mappings.read(entry.getOrDefault(VALUE, JsonValue.NULL), values));
      }
    }
    return map;
  }

  private String textOf(Object key) {
    JsonValue written =
        mappings.of(keys) instanceof ValueMapping mapping
            ? mapping.written(key)
            : mappings.provider().write(key, keys);
    return written instanceof JsonString text ? text.getString() : written.toString();
  }

  /** JSON-B chooses the class for an interface. */
  @SuppressWarnings({"unchecked", "rawtypes"})
  private Map<@Nullable Object, @Nullable Object> empty() {
    return raw == EnumMap.class
        ? new EnumMap(Generics.raw(keys))
        : (Map) requireNonNull(mappings.provider().read(JsonValue.EMPTY_JSON_OBJECT, raw));
  }
}

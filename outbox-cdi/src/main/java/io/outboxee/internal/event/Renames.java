package io.outboxee.internal.event;

import jakarta.json.bind.Jsonb;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells a renamed field from added and removed ones. It writes again what was read from a payload
 * and compares the names in the two, so it agrees with any naming strategy or adapter.
 */
final class Renames {

  private final Jsonb jsonb;
  private final Comparison comparison;
  private final Map<Class<?>, Set<String>> typeKeys = new ConcurrentHashMap<>();

  Renames(Jsonb jsonb, Comparison comparison) {
    this.jsonb = jsonb;
    this.comparison = comparison;
  }

  /** A field that the payload lacks, if it also has one that the event's class does not know. */
  Optional<String> lackingField(String payload, Object event) {
    Set<String> keys =
        typeKeys.computeIfAbsent(event.getClass(), type -> new Shape(type).typeKeys());
    Names stored = new Names(keys);
    stored.addJson(jsonb.fromJson(payload, Object.class));
    Names known = new Names(keys);
    known.addJson(written(event));
    addEmptyFields(event, known);
    return stored.firstNotIn(known).flatMap(unknown -> known.firstNotIn(stored));
  }

  private Object written(Object object) {
    return jsonb.fromJson(jsonb.toJson(object), Object.class);
  }

  /** An application's own Jsonb may leave nulls out, and a renamed field is read as just that. */
  private void addEmptyFields(@Nullable Object object, Names names) {
    if (object instanceof Optional<?> optional) {
      addEmptyFields(optional.orElse(null), names);
    } else if (object instanceof Map<?, ?> map) {
      map.forEach(
          (key, value) ->
              Optional.ofNullable(names.below.get(String.valueOf(key)))
                  .ifPresent(below -> addEmptyFields(value, below)));
    } else if (object instanceof Collection<?> collection) {
      collection.forEach(element -> addEmptyFields(element, names));
    } else if (object instanceof Object[] array) {
      addEmptyFields(Arrays.asList(array), names);
    } else if (object != null && !names.isValue) {
      Names own =
          !names.subtypes.isEmpty() && written(object) instanceof Map<?, ?> json
              ? names.subtypeOf(json)
              : names;
      for (Property property : comparison.propertiesOf(object.getClass())) {
        Object value = property.valueIn(object);
        if (value == null || value.equals(Optional.empty())) {
          own.add(property.jsonName());
        } else {
          own.find(property.jsonName()).ifPresent(below -> addEmptyFields(value, below));
        }
      }
    }
  }

  /**
   * The names in a JSON value, as a tree. The elements of an array share one node for each subtype.
   */
  private static final class Names {

    private final Map<String, Names> below = new LinkedHashMap<>();
    private final Map<List<?>, Names> subtypes = new LinkedHashMap<>();
    private final Set<String> typeKeys;
    private boolean isValue;

    Names(Set<String> typeKeys) {
      this.typeKeys = typeKeys;
    }

    Names subtypeOf(Map<?, ?> object) {
      List<?> aliases =
          typeKeys.stream().map(object::get).filter(String.class::isInstance).toList();
      return aliases.isEmpty()
          ? this
          : subtypes.computeIfAbsent(aliases, unused -> new Names(typeKeys));
    }

    void addJson(@Nullable Object json) {
      if (json instanceof Map<?, ?> object) {
        Names own = subtypeOf(object);
        object.forEach(
            (name, value) ->
                own.below
                    .computeIfAbsent(name.toString(), unused -> new Names(typeKeys))
                    .addJson(value));
      } else if (json instanceof Collection<?> array) {
        array.forEach(this::addJson);
      } else {
        isValue |= json != null;
      }
    }

    void add(String field) {
      if (find(field).isEmpty()) {
        below.put(field, new Names(typeKeys));
      }
    }

    /** Finds a field under any of the standard naming strategies. */
    Optional<Names> find(String field) {
      return below.entrySet().stream()
          .filter(entry -> letters(entry.getKey()).equalsIgnoreCase(letters(field)))
          .map(Map.Entry::getValue)
          .findFirst();
    }

    Optional<String> firstNotIn(Names other) {
      for (var entry : below.entrySet()) {
        Names match = other.inAnySubtype(entry.getKey());
        Optional<String> name =
            match == null ? Optional.of(entry.getKey()) : entry.getValue().firstNotIn(match);
        if (name.isPresent()) {
          return name;
        }
      }
      return subtypes.entrySet().stream()
          .flatMap(
              entry ->
                  entry
                      .getValue()
                      .firstNotIn(other.subtypes.getOrDefault(entry.getKey(), other))
                      .stream())
          .findFirst();
    }

    /** For an object that was written without the alias that it has now. */
    private @Nullable Names inAnySubtype(String name) {
      return Stream.concat(Stream.of(this), subtypes.values().stream())
          .flatMap(each -> Stream.ofNullable(each.below.get(name)))
          .findFirst()
          .orElse(null);
    }

    private static String letters(String name) {
      return name.replace("_", "").replace("-", "").replace(" ", "");
    }
  }
}

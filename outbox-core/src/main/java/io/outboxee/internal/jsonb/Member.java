package io.outboxee.internal.jsonb;

import io.outboxee.support.reflect.Types;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import jakarta.json.bind.JsonbException;
import jakarta.json.bind.annotation.JsonbNillable;
import jakarta.json.bind.annotation.JsonbProperty;
import jakarta.json.stream.JsonGenerator;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One property as a member of a JSON object, in one direction, with JSON-B's annotations on it. */
final class Member {

  private static final Set<Object> EMPTY =
      Set.of(Optional.empty(), OptionalInt.empty(), OptionalLong.empty(), OptionalDouble.empty());

  private final Mappings mappings;
  private final Accessors property;
  private final Type type;
  private final String name;
  private final boolean writesNull;
  private final boolean namesItsClass;
  private final boolean losesTypeArguments;
  private final Optional<Customization> customization;

  /**
   * Reads the annotations.
   *
   * @param declarations where they are looked for, in that order
   */
  Member(
      Mappings mappings,
      Type owner,
      Accessors property,
      Type declared,
      List<AnnotatedElement> declarations) {
    Provider provider = mappings.provider();
    Annotations annotations = new Annotations(declarations, Generics.raw(owner));
    this.mappings = mappings;
    this.property = property;
    this.type = Generics.resolve(declared, owner);
    this.name =
        annotations
            .own(JsonbProperty.class)
            .map(JsonbProperty::value)
            .filter(given -> !given.isEmpty())
            .orElseGet(() -> provider.nameOf(property.name()));
    this.writesNull =
        annotations
            .nearest(JsonbNillable.class)
            .map(JsonbNillable::value)
            .orElse(provider.writesNulls());
    this.namesItsClass =
        declarations.stream()
            .anyMatch(it -> Types.has(it, "org.eclipse.yasson.ImplementationClass"));
    this.losesTypeArguments = Generics.hasGenericBoundOrArray(declared);
    this.customization = Customization.of(mappings, type, annotations);
  }

  String name() {
    return name;
  }

  /** Yasson does in an array, and in a bound such as {@code List<? extends List<Instant>>}. */
  boolean losesTypeArguments() {
    return losesTypeArguments;
  }

  boolean hasGetter() {
    return property.isReadable();
  }

  /** Its type, unless it is never written or an annotation decides how it is read. */
  Optional<Mapping.Part> part() {
    return customization.isPresent() || namesItsClass || property.isHidden()
        ? Optional.empty()
        : Optional.of(new Mapping.Part(name, type));
  }

  boolean needsHelp(Object owner) {
    return customization.isEmpty()
        && (losesTypeArguments || mappings.gapWithin(type) != Mapping.Gap.NONE)
        && naming(
            "serialize",
            () -> {
              Object value = property.get(owner);
              return mappings.needsHelp(value, type)
                  || (losesTypeArguments && hasObjectAsKey(value));
            });
  }

  /** Without its type, Yasson gives a map the form that suited the first map that it saw. */
  private static boolean hasObjectAsKey(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.keySet().stream()
              .anyMatch(key -> key != null && !LeafMapping.isValue(key.getClass()))
          || hasObjectAsKey(map.values());
    } else if (value instanceof Collection<?> collection) {
      return collection.stream().anyMatch(Member::hasObjectAsKey);
    } else if (value instanceof Optional<?> optional) {
      return hasObjectAsKey(optional.orElse(null));
    }
    return value instanceof Object[] array && hasObjectAsKey(Arrays.asList(array));
  }

  void write(Object owner, JsonGenerator json) {
    naming(
        "serialize",
        () -> {
          Object value = property.get(owner);
          if (value == null || isEmptyOptional(value)) {
            return writesNull ? json.writeNull(name) : json;
          }
          json.writeKey(name);
          customization.ifPresentOrElse(
              custom -> custom.write(value, json), () -> mappings.write(value, type, json));
          return json;
        });
  }

  boolean isIn(JsonObject members) {
    return members.containsKey(name) && !property.isTransient();
  }

  @Nullable Object read(JsonObject members) {
    JsonValue json = members.getOrDefault(name, JsonValue.NULL);
    boolean isCustom = customization.isPresent() && json.getValueType() != JsonValue.ValueType.NULL;
    return naming(
            "deserialize",
            () ->
                Optional.ofNullable(
                    isCustom ? customization.orElseThrow().read(json) : mappings.read(json, type)))
        .orElse(null);
  }

  void set(Object owner, JsonObject members) {
    Object value = read(members);
    naming(
        "deserialize",
        () -> {
          property.set(owner, value);
          return owner;
        });
  }

  /**
   * Gives a final field the value that the JSON has for it. JSON-B writes some values that it
   * cannot read, and such a field keeps what its class gave it. If that is not what was published,
   * the comparison at {@code publish} refuses the event.
   */
  void restore(Object owner, JsonObject members) {
    Object value;
    try {
      value = read(members);
    } catch (JsonbException unreadable) {
      return;
    }
    if (value != null) {
      property.overwrite(owner, value);
    }
  }

  private static boolean isEmptyOptional(Object value) {
    return EMPTY.stream().anyMatch(empty -> empty.equals(value));
  }

  /** Adds the field to a failure in Yasson's words, so that one search finds the whole path. */
  private <T> T naming(String verb, Supplier<T> work) {
    try {
      return work.get();
    } catch (RuntimeException e) {
      throw new JsonbException("Unable to %s property '%s'".formatted(verb, name), e);
    }
  }
}

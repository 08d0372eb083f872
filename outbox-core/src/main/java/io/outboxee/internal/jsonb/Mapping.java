package io.outboxee.internal.jsonb;

import jakarta.json.JsonValue;
import jakarta.json.stream.JsonGenerator;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes values of one type apart and puts them together, one level deep. It never sees a null. */
interface Mapping {

  /** How JSON-B fares when it reads a type by itself. Later constants are worse. */
  enum Gap {
    NONE,
    /** It reads some values, and throws for the others. */
    SOMETIMES_FAILS,
    /** It reads no value, or leaves something out without a word. */
    UNRELIABLE
  }

  /**
   * A type that is read as part of another.
   *
   * @param field its name in JSON, or nothing for an element or a subtype
   */
  record Part(String field, Type type) {}

  /** The gap of this type itself, whatever its parts have. */
  default Gap gap() {
    return Gap.NONE;
  }

  /**
   * Whether JSON-B may fail on what follows a value of this type. Yasson does after a subtype that
   * has an alias and no fields, if the next value is in a list or a map.
   */
  default boolean upsetsWriter() {
    return false;
  }

  default List<Part> parts() {
    return List.of();
  }

  /** What to do about a type that cannot be read even with help. */
  default Optional<String> obstacle() {
    return Optional.empty();
  }

  /** The obstacle of a collection or a map, if it cannot be made empty. */
  static Optional<String> unlessEmptyIsMade(Class<?> container, Runnable making) {
    try {
      making.run();
      return Optional.empty();
    } catch (RuntimeException e) {
      return Optional.of(
          "It is a %s, which cannot be made empty and then filled. Declare it as a List, a Set or a Map."
              .formatted(container.getName()));
    }
  }

  /** Whether JSON-B cannot write this value, or one of its parts, so that it can be read again. */
  boolean needsHelp(Object value);

  void write(Object value, JsonGenerator json);

  @Nullable Object read(JsonValue json);
}

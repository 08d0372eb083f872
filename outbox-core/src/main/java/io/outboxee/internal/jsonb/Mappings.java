package io.outboxee.internal.jsonb;

import io.outboxee.internal.jsonb.Mapping.Gap;
import io.outboxee.internal.jsonb.Mapping.Part;
import io.outboxee.support.reflect.Types;
import jakarta.json.JsonValue;
import jakarta.json.bind.annotation.JsonbTypeAdapter;
import jakarta.json.bind.annotation.JsonbTypeDeserializer;
import jakarta.json.bind.annotation.JsonbTypeSerializer;
import jakarta.json.bind.annotation.JsonbVisibility;
import jakarta.json.stream.JsonGenerator;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the mapping of each type, and gives JSON-B whatever it can do alone. Safe on any thread.
 */
final class Mappings {

  private final Provider provider;
  private final Map<Type, Mapping> declared = new ConcurrentHashMap<>();
  private final Map<Type, Mapping> exact = new ConcurrentHashMap<>();
  private final Map<Type, Boolean> modelled = new ConcurrentHashMap<>();
  private final Map<Type, Boolean> upsetting = new ConcurrentHashMap<>();
  private final Map<Type, Gap> gaps = new ConcurrentHashMap<>();

  /** A part of a class that can never be read, and what to do about it. */
  record Obstacle(List<String> fields, String remedy) {}

  Mappings(Provider provider) {
    this.provider = provider;
  }

  Provider provider() {
    return provider;
  }

  /** For a field of this type, which may hold a subtype. */
  Mapping of(Type type) {
    return cached(
        declared,
        type,
        it ->
            exact(it) instanceof ObjectMapping own && !Types.subtypes(Generics.raw(it)).isEmpty()
                ? new SubtypeMapping(this, it, own)
                : exact(it));
  }

  /** For values of this very class. */
  Mapping exact(Type type) {
    return cached(exact, type, this::create);
  }

  /** The worst gap in the type, at any depth. */
  Gap gapWithin(Type type) {
    return cached(
        gaps,
        type,
        root -> {
          List<Gap> found = new ArrayList<>();
          visit(
              root, (part, path) -> found.add(isModelled(part) ? of(part).gap() : Gap.UNRELIABLE));
          return found.stream().max(Gap::compareTo).orElseThrow();
        });
  }

  List<Obstacle> obstaclesIn(Type type) {
    List<Obstacle> obstacles = new ArrayList<>();
    visit(
        type,
        (part, path) ->
            of(part).obstacle().ifPresent(remedy -> obstacles.add(new Obstacle(path, remedy))));
    return obstacles;
  }

  boolean needsHelp(@Nullable Object value, Type type) {
    return value != null
        && gapWithin(type) != Gap.NONE
        && ((exact(type) instanceof ObjectMapping && !isModelled(type))
            || of(type).needsHelp(value));
  }

  void write(@Nullable Object value, Type type, JsonGenerator json) {
    if (value == null) {
      json.writeNull();
    } else {
      writtenWithoutHelp(value, type)
          .ifPresentOrElse(json::write, () -> of(type).write(value, json));
    }
  }

  /** What JSON-B makes of a value, if it can write that alone. */
  Optional<JsonValue> writtenWithoutHelp(Object value, Type type) {
    return needsHelp(value, type) || !isModelled(type) || Generics.hasGenericBoundOrArray(type)
        ? Optional.empty()
        : unlessUpset(type, () -> provider.write(value, type));
  }

  /** The result of writing with JSON-B, or none if a part of the type has made it fail. */
  <T> Optional<T> unlessUpset(Type type, Supplier<T> writing) {
    try {
      return Optional.of(writing.get());
    } catch (RuntimeException e) {
      if (mayUpsetWriter(type)) {
        return Optional.empty();
      }
      throw e;
    }
  }

  boolean mayUpsetWriter(Type type) {
    return cached(
        upsetting,
        type,
        root -> {
          List<Mapping> found = new ArrayList<>();
          visit(root, (part, path) -> found.add(exact(part)));
          return found.stream().anyMatch(Mapping::upsetsWriter);
        });
  }

  @Nullable Object read(JsonValue json, Type type) {
    if (gapWithin(type) == Gap.NONE) {
      return provider.read(json, type);
    }
    boolean isNull = json.getValueType() == JsonValue.ValueType.NULL;
    return isNull && !(of(type) instanceof OptionalMapping) ? null : of(type).read(json);
  }

  private boolean isModelled(Type type) {
    return cached(modelled, type, it -> of(it) instanceof LeafMapping || provider.canModel(it));
  }

  /** Calls the visitor for the type and for all its parts, and looks into each type once. */
  private void visit(Type type, BiConsumer<Type, List<String>> visitor) {
    visit(type, List.of(), new HashSet<>(), visitor);
  }

  private void visit(
      Type type, List<String> path, Set<Type> seen, BiConsumer<Type, List<String>> visitor) {
    visitor.accept(type, path);
    if (seen.add(type)) {
      for (Part part : of(type).parts()) {
        Stream<String> step = Stream.of(part.field()).filter(field -> !field.isEmpty());
        visit(part.type(), Stream.concat(path.stream(), step).toList(), seen, visitor);
      }
    }
  }

  private Mapping create(Type type) {
    Class<?> raw = Generics.raw(type);
    if (LeafMapping.isValue(raw)) {
      return new LeafMapping(provider, type, Optional.empty());
    }
    if (!provider.isStandard() || bindsItself(raw) || provider.isCustomized(type)) {
      return new LeafMapping(provider, type, Optional.empty());
    }
    if (raw == Optional.class) {
      return new OptionalMapping(this, Generics.argument(type, Optional.class, 0));
    }
    if (raw.isArray() || raw == Iterable.class || Collection.class.isAssignableFrom(raw)) {
      return new SequenceMapping(this, type);
    }
    if (Map.class.isAssignableFrom(raw)) {
      return new MapMapping(this, type);
    }
    return Types.isPlatform(raw)
        ? ValueMapping.of(provider, raw).orElseGet(() -> LeafMapping.ofUnknown(provider, type))
        : new ObjectMapping(this, type);
  }

  /** Whether annotations on the class tell JSON-B how to bind it. */
  private static boolean bindsItself(Class<?> type) {
    return Types.lineage(type).stream()
        .anyMatch(
            each ->
                each.getPackage().isAnnotationPresent(JsonbVisibility.class)
                    || Stream.of(
                            JsonbTypeAdapter.class,
                            JsonbTypeSerializer.class,
                            JsonbTypeDeserializer.class,
                            JsonbVisibility.class)
                        .anyMatch(each::isAnnotationPresent));
  }

  /** Not {@code computeIfAbsent}, which allows no computation to use the same map. */
  private static <V> V cached(Map<Type, V> cache, Type type, Function<Type, V> compute) {
    V value = cache.get(type);
    if (value == null) {
      value = compute.apply(type);
      cache.put(type, value);
    }
    return value;
  }
}

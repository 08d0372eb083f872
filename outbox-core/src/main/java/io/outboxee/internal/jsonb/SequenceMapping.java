package io.outboxee.internal.jsonb;

import static java.util.Objects.requireNonNull;

import io.outboxee.support.reflect.Types;
import jakarta.json.JsonValue;
import jakarta.json.stream.JsonGenerator;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An array of objects, a collection or an {@code Iterable}. */
final class SequenceMapping implements Mapping {

  private final Mappings mappings;
  private final Type type;
  private final Class<?> raw;
  private final Type element;

  SequenceMapping(Mappings mappings, Type type) {
    this.mappings = mappings;
    this.type = type;
    this.raw = Generics.raw(type);
    if (type instanceof GenericArrayType array) {
      this.element = array.getGenericComponentType();
    } else {
      this.element =
          raw.isArray() ? raw.getComponentType() : Generics.argument(type, Iterable.class, 0);
    }
  }

  /** JSON-B overlooks the type of elements that a superclass or a generic array declares. */
  @Override
  public Gap gap() {
    boolean overlooked = type instanceof GenericArrayType || !Types.isPlatform(raw);
    return overlooked || raw == Iterable.class ? Gap.UNRELIABLE : Gap.NONE;
  }

  @Override
  public List<Part> parts() {
    return List.of(new Part("", element));
  }

  @Override
  public Optional<String> obstacle() {
    return Mapping.unlessEmptyIsMade(raw, this::empty);
  }

  /** Yasson cannot write a generic array of more than one dimension. */
  @Override
  public boolean needsHelp(Object value) {
    if (raw.isArray() && element instanceof GenericArrayType) {
      return true;
    }
    for (Object each : elementsOf(value)) {
      if (mappings.needsHelp(each, element)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void write(Object value, JsonGenerator json) {
    json.writeStartArray();
    elementsOf(value).forEach(each -> mappings.write(each, element, json));
    json.writeEnd();
  }

  @Override
  public Object read(JsonValue json) {
    Collection<@Nullable Object> elements = empty();
    json.asJsonArray().forEach(each -> elements.add(mappings.read(each, element)));
    return raw.isArray()
        ? elements.toArray(size -> (Object[]) Array.newInstance(raw.getComponentType(), size))
        : elements;
  }

  /** JSON-B chooses the class for an interface. */
  @SuppressWarnings("unchecked")
  private Collection<@Nullable Object> empty() {
    if (raw.isArray() || raw.isAssignableFrom(ArrayList.class)) {
      return new ArrayList<>();
    }
    Object empty =
        mappings.provider().read(JsonValue.EMPTY_JSON_ARRAY, raw == EnumSet.class ? type : raw);
    return (Collection<@Nullable Object>) requireNonNull(empty);
  }

  private static Iterable<?> elementsOf(Object value) {
    return value instanceof Object[] array ? Arrays.asList(array) : (Iterable<?>) value;
  }
}

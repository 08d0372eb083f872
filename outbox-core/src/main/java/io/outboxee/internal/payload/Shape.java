package io.outboxee.internal.payload;

import io.outboxee.spi.StoredEvent;
import io.outboxee.support.reflect.Property;
import io.outboxee.support.reflect.Types;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The declared fields of a class, to any depth. The names of the application's classes are no part
 * of it, so it outlasts their renaming. Stored fingerprints depend on this text.
 */
final class Shape {

  private final StringBuilder text = new StringBuilder();
  private final List<Class<?>> seen = new ArrayList<>();
  private final Set<Class<?>> enums = new LinkedHashSet<>();
  private final Set<String> aliases = new HashSet<>();
  private final Function<Class<?>, List<Property>> properties;
  private final Function<Class<?>, Map<String, Class<?>>> subtypes;
  private final int fingerprint;
  private Map<Type, Type> arguments = new HashMap<>();
  private @Nullable String entity;
  private boolean isOpen;

  /** The shape for JSON-B, which has the names from before any naming strategy. */
  Shape(Class<?> type) {
    this(type, Property::declaredIn, Types::subtypes);
  }

  Shape(
      Class<?> type,
      Function<Class<?>, List<Property>> properties,
      Function<Class<?>, Map<String, Class<?>>> subtypes) {
    this.properties = properties;
    this.subtypes = subtypes;
    add(type, type.getSimpleName());
    fingerprint = (int) StoredEvent.hash(text.toString());
  }

  int fingerprint() {
    return fingerprint;
  }

  /** The path of the first field that is declared to hold an entity. */
  Optional<String> entity() {
    return Optional.ofNullable(entity);
  }

  /** The names that tell subtypes apart in JSON. */
  Set<String> aliases() {
    return aliases;
  }

  /** Whether it has an abstract type whose subtypes are unknown. */
  boolean isOpen() {
    return isOpen;
  }

  /** The application's classes in it, but for entities. */
  Stream<Class<?>> classes() {
    return Stream.concat(seen.stream(), enums.stream());
  }

  private void add(Type type, String path) {
    if (type instanceof Class<?> plain) {
      addClass(plain, path);
    } else if (type instanceof ParameterizedType generic) {
      add(generic.getRawType(), path);
      addAll(generic.getActualTypeArguments(), path);
    } else if (type instanceof WildcardType wildcard) {
      addAll(wildcard.getUpperBounds(), path);
    } else if (type instanceof GenericArrayType array) {
      addAll(new Type[] {array.getGenericComponentType()}, path);
    } else {
      addVariable(type, path);
    }
  }

  /** It is unbound meanwhile, since an inner class can bind it to itself. */
  private void addVariable(Type variable, String path) {
    Type argument = arguments.remove(variable);
    if (argument != null) {
      add(argument, path);
      arguments.put(variable, argument);
    }
  }

  private void addAll(Type[] types, String path) {
    for (Type type : types) {
      text.append('<');
      add(type, path);
      text.append('>');
    }
  }

  private void addClass(Class<?> type, String path) {
    if (type.isArray()) {
      addAll(new Type[] {type.getComponentType()}, path);
    } else if (Types.isPlatform(type)) {
      text.append(type.getName());
    } else if (type.isEnum()) {
      enums.add(type);
      text.append(
          Arrays.stream(type.getFields())
              .filter(Field::isEnumConstant)
              .map(Field::getName)
              .sorted()
              .toList());
    } else if (seen.contains(type)) {
      text.append('#').append(seen.indexOf(type));
    } else if (Types.isEntity(type)) {
      entity = entity == null ? path : entity;
    } else {
      seen.add(type);
      addFields(type, path);
    }
  }

  private void addFields(Class<?> type, String path) {
    Map<Type, Type> outer = arguments;
    arguments = new HashMap<>();
    bindSuperclasses(type, path);
    text.append('{');
    for (Property property :
        properties.apply(type).stream().sorted(Comparator.comparing(Property::jsonName)).toList()) {
      text.append(property.jsonName()).append(':');
      add(property.field().getGenericType(), path + "." + property.name());
      text.append(';');
    }
    Map<String, Class<?>> known = subtypes.apply(type);
    isOpen |= known.isEmpty() && Modifier.isAbstract(type.getModifiers());
    for (var subtype : known.entrySet()) {
      aliases.add(subtype.getKey());
      text.append('|').append(subtype.getKey());
      add(subtype.getValue(), path);
    }
    text.append('}');
    arguments = outer;
  }

  /** Notes what their type variables stand for. Those of a collection are its content. */
  private void bindSuperclasses(Class<?> type, String path) {
    for (Class<?> each : Types.lineage(type)) {
      if (each.getGenericSuperclass() instanceof ParameterizedType parent) {
        Type[] given = parent.getActualTypeArguments();
        for (int i = 0; i < given.length; i++) {
          arguments.put(each.getSuperclass().getTypeParameters()[i], given[i]);
        }
        if (Types.isPlatform(each.getSuperclass())) {
          addAll(given, path);
        }
      }
    }
  }
}

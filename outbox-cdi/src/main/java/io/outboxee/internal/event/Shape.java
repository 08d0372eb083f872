package io.outboxee.internal.event;

import io.outboxee.spi.StoredEvent;
import jakarta.json.bind.annotation.JsonbSubtype;
import jakarta.json.bind.annotation.JsonbTypeInfo;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The declared fields of a class, to any depth. The names of the application's classes are no part
 * of it, so it outlasts their renaming. Stored fingerprints depend on this text.
 */
final class Shape {

  private final StringBuilder text = new StringBuilder();
  private final List<Class<?>> seen = new ArrayList<>();
  private final Set<String> typeKeys = new HashSet<>();
  private Map<Type, Type> arguments = new HashMap<>();
  private @Nullable String entity;

  Shape(Class<?> type) {
    add(type, type.getSimpleName());
  }

  int fingerprint() {
    return (int) StoredEvent.hash(text.toString());
  }

  /** The path of the first field that is declared to hold an entity. */
  Optional<String> entity() {
    return Optional.ofNullable(entity);
  }

  /** The names under which JSON-B writes the aliases of subtypes. */
  Set<String> typeKeys() {
    return typeKeys;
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
        Property.of(type).stream().sorted(Comparator.comparing(Property::jsonName)).toList()) {
      text.append(property.jsonName()).append(':');
      add(property.field().getGenericType(), path + "." + property.name());
      text.append(';');
    }
    JsonbTypeInfo polymorphism = type.getAnnotation(JsonbTypeInfo.class);
    if (polymorphism != null) {
      typeKeys.add(polymorphism.key().isEmpty() ? "@type" : polymorphism.key());
      for (JsonbSubtype subtype : polymorphism.value()) {
        text.append('|').append(subtype.alias());
        add(subtype.type(), path);
      }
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

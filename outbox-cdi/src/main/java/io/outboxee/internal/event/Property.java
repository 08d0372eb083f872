package io.outboxee.internal.event;

import jakarta.json.bind.annotation.JsonbProperty;
import jakarta.json.bind.annotation.JsonbTransient;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A field that holds part of an event's state, and so must survive JSON.
 *
 * @param jsonName its name in JSON, before any naming strategy
 */
record Property(Field field, String jsonName) {

  /** The fields of a class and its superclasses, but for those that are marked as transient. */
  static List<Property> of(Class<?> type) {
    return Types.lineage(type).stream()
        .flatMap(each -> Arrays.stream(each.getDeclaredFields()))
        .filter(Property::isState)
        .map(
            field ->
                new Property(
                    field,
                    annotation(field, JsonbProperty.class)
                        .map(JsonbProperty::value)
                        .filter(name -> !name.isEmpty())
                        .orElse(field.getName())))
        .toList();
  }

  /** Whether the method is the getter or the record accessor of the named field. */
  static boolean reads(Method method, String field) {
    return method.getParameterCount() == 0
        && Stream.of("", "get", "is")
            .anyMatch(prefix -> method.getName().equalsIgnoreCase(prefix + field));
  }

  String name() {
    return field.getName();
  }

  @Nullable Object valueIn(Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException("Open the package of " + field + " to reflection.", e);
    }
  }

  private static boolean isState(Field field) {
    boolean state =
        (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0
            && !field.isSynthetic()
            && annotation(field, JsonbTransient.class).isEmpty();
    if (state) {
      field.trySetAccessible();
    }
    return state;
  }

  private static <A extends Annotation> Optional<A> annotation(Field field, Class<A> type) {
    return Stream.concat(
            Stream.of(field),
            Arrays.stream(field.getDeclaringClass().getDeclaredMethods())
                .filter(method -> reads(method, field.getName())))
        .flatMap(member -> Stream.ofNullable(member.getAnnotation(type)))
        .findFirst();
  }
}

package io.outboxee.support.reflect;

import io.outboxee.PayloadCodec;
import jakarta.json.bind.annotation.JsonbProperty;
import jakarta.json.bind.annotation.JsonbTransient;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A field that holds part of an event's state, and so must survive JSON.
 *
 * @param jsonName its name in JSON
 * @param isOptional whether it is declared as one that may have no value
 */
public record Property(Field field, String jsonName, boolean isOptional) {

  private static final Set<Class<?>> OPTIONALS =
      Set.of(Optional.class, OptionalInt.class, OptionalLong.class, OptionalDouble.class);
  private static final Set<String> NULLABLE = Set.of("Nullable", "CheckForNull");

  /** The fields of a class and its superclasses, but for those that the codec leaves out. */
  public static List<Property> of(Class<?> type, PayloadCodec codec) {
    return fields(type)
        .flatMap(field -> codec.nameOf(type, field).map(name -> of(field, name)).stream())
        .toList();
  }

  /** The same for JSON-B, with the names from before any naming strategy. */
  public static List<Property> declaredIn(Class<?> type) {
    return fields(type)
        .filter(field -> !isTransient(field))
        .map(field -> of(field, givenName(field).orElse(field.getName())))
        .toList();
  }

  private static Property of(Field field, String jsonName) {
    field.trySetAccessible();
    boolean nullable =
        declarations(field)
            .flatMap(Property::annotationsOf)
            .anyMatch(it -> NULLABLE.contains(it.annotationType().getSimpleName()));
    return new Property(field, jsonName, nullable || OPTIONALS.contains(field.getType()));
  }

  /** All fields that an instance of the class has from the application's classes. */
  public static Stream<Field> fields(Class<?> type) {
    return Types.lineage(type).stream()
        .flatMap(each -> Arrays.stream(each.getDeclaredFields()))
        .filter(field -> !Modifier.isStatic(field.getModifiers()) && !field.isSynthetic());
  }

  /** Whether JSON-B is told to leave the field out. */
  public static boolean isTransient(Field field) {
    return Modifier.isTransient(field.getModifiers())
        || annotation(field, JsonbTransient.class).isPresent();
  }

  /** The name that {@link JsonbProperty} gives the field. */
  public static Optional<String> givenName(Field field) {
    return annotation(field, JsonbProperty.class)
        .map(JsonbProperty::value)
        .filter(name -> !name.isEmpty());
  }

  /** Whether the method is the getter or the record accessor of the named field. */
  public static boolean reads(Method method, String field) {
    return method.getParameterCount() == 0
        && Stream.of("", "get", "is")
            .anyMatch(prefix -> method.getName().equalsIgnoreCase(prefix + field));
  }

  /** The field, its getter, and the parameters of constructors that are named after it. */
  public static Stream<AnnotatedElement> declarations(Field field) {
    return Stream.concat(
        withGetters(field),
        Arrays.stream(field.getDeclaringClass().getDeclaredConstructors())
            .flatMap(constructor -> Arrays.stream(constructor.getParameters()))
            .filter(parameter -> parameter.getName().equals(field.getName())));
  }

  public String name() {
    return field.getName();
  }

  public @Nullable Object valueIn(Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException("Open the package of " + field + " to reflection.", e);
    }
  }

  /** Whether it holds what the JVM gives every field of its type: null, zero or false. */
  public boolean isUnsetIn(Object owner) {
    return Objects.equals(valueIn(owner), Array.get(Array.newInstance(field.getType(), 1), 0));
  }

  /** Those on the declaration, and those on its type. */
  private static Stream<Annotation> annotationsOf(AnnotatedElement declaration) {
    AnnotatedElement type =
        declaration instanceof Field field
            ? field.getAnnotatedType()
            : declaration instanceof Method getter
                ? getter.getAnnotatedReturnType()
                : ((Parameter) declaration).getAnnotatedType();
    return Stream.of(declaration, type).flatMap(each -> Stream.of(each.getAnnotations()));
  }

  private static <A extends Annotation> Optional<A> annotation(Field field, Class<A> type) {
    return withGetters(field)
        .flatMap(member -> Stream.ofNullable(member.getAnnotation(type)))
        .findFirst();
  }

  private static Stream<AnnotatedElement> withGetters(Field field) {
    return Stream.concat(
        Stream.of(field),
        Arrays.stream(field.getDeclaringClass().getDeclaredMethods())
            .filter(method -> reads(method, field.getName())));
  }
}

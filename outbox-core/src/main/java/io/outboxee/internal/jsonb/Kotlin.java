package io.outboxee.internal.jsonb;

import io.outboxee.support.reflect.Types;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What Kotlin's compiler makes of a class, as far as that shows without Kotlin's libraries. */
final class Kotlin {

  static final String METADATA = "kotlin.Metadata";

  private static final String INSTANCE = "INSTANCE";

  private Kotlin() {}

  /**
   * The names of the parameters, if this is the primary constructor of a data class. That has one
   * for each {@code componentN} method, and the first fields are theirs, in the same order.
   */
  static Optional<List<String>> parameterNames(Constructor<?> constructor) {
    Class<?> type = constructor.getDeclaringClass();
    long components =
        Stream.of(type.getDeclaredMethods())
            .filter(method -> method.getName().matches("component\\d+(-.+)?") && !method.isBridge())
            .count();
    List<Field> fields =
        Stream.of(type.getDeclaredFields())
            .filter(field -> !Modifier.isStatic(field.getModifiers()))
            .limit(components)
            .toList();
    boolean isPrimary =
        Types.has(type, METADATA)
            && fields.stream()
                .map(Field::getType)
                .toList()
                .equals(List.of(constructor.getParameterTypes()));
    return isPrimary ? Optional.of(fields.stream().map(Field::getName).toList()) : Optional.empty();
  }

  /**
   * Whether the method is the getter of a {@code val} of a value class, whose name has a suffix.
   */
  static boolean readsValueClass(Method method, Field field) {
    String prefix = "get" + field.getName() + "-";
    return Modifier.isFinal(field.getModifiers())
        && method.getName().regionMatches(true, 0, prefix, 0, prefix.length());
  }

  /** Whether the class is an {@code object}, of which there must be only one. */
  static boolean isObject(Class<?> type) {
    return Types.has(type, METADATA)
        && Stream.of(type.getFields())
            .anyMatch(field -> field.getName().equals(INSTANCE) && field.getType() == type);
  }

  /**
   * Makes an object, with the default values of the arguments that were not given. For those the
   * compiler adds a constructor that also takes a bit for each missing argument, and a marker.
   */
  static Object create(
      Constructor<?> constructor, List<@Nullable Object> arguments, Set<Integer> given)
      throws ReflectiveOperationException {
    Class<?> type = constructor.getDeclaringClass();
    if (isObject(type)) {
      Field instance = type.getField(INSTANCE);
      instance.trySetAccessible();
      return instance.get(null);
    }
    int[] masks = new int[(arguments.size() + Integer.SIZE - 1) / Integer.SIZE];
    IntStream.range(0, arguments.size())
        .filter(index -> !given.contains(index))
        .forEach(index -> masks[index / Integer.SIZE] |= 1 << index);
    List<Class<?>> types = new ArrayList<>(List.of(constructor.getParameterTypes()));
    types.addAll(Collections.nCopies(masks.length, int.class));
    for (Constructor<?> each : type.getDeclaredConstructors()) {
      if (each.isSynthetic()
          && each.getParameterCount() == types.size() + 1
          && List.of(each.getParameterTypes()).subList(0, types.size()).equals(types)) {
        List<@Nullable Object> all = new ArrayList<>(arguments);
        IntStream.of(masks).forEach(all::add);
        all.add(null);
        each.trySetAccessible();
        return each.newInstance(all.toArray());
      }
    }
    return constructor.newInstance(arguments.toArray());
  }
}

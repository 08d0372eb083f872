package io.outboxee.internal.jsonb;

import io.outboxee.support.reflect.Types;
import jakarta.json.bind.annotation.JsonbCreator;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The constructor or the factory method that makes the objects of a class.
 *
 * @param names those of the properties that its parameters stand for
 * @param isKnownToJsonb whether JSON-B would choose it too
 */
record Creator(Executable executable, List<String> names, boolean isKnownToJsonb) {

  private static final Map<Class<?>, Object> ABSENT =
      Map.of(
          Optional.class, Optional.empty(),
          OptionalInt.class, OptionalInt.empty(),
          OptionalLong.class, OptionalLong.empty(),
          OptionalDouble.class, OptionalDouble.empty());

  Creator {
    executable.trySetAccessible();
  }

  /** The one that is marked, a record's own, or else the one that restores the most state. */
  static Optional<Creator> of(Class<?> type, List<Accessors> properties) {
    List<Constructor<?>> constructors =
        Stream.of(type.getDeclaredConstructors())
            .filter(it -> !it.isSynthetic() && !Modifier.isAbstract(type.getModifiers()))
            .sorted(Comparator.comparing(Constructor::toString))
            .toList();
    return Stream.<Executable>concat(constructors.stream(), Stream.of(type.getDeclaredMethods()))
        .filter(it -> it.isAnnotationPresent(JsonbCreator.class))
        .map(it -> new Creator(it, parameterNames(it), true))
        .findFirst()
        .or(() -> type.isRecord() ? Optional.of(canonical(type)) : Optional.empty())
        .or(() -> constructors.stream().flatMap(it -> withListedNames(it).stream()).findFirst())
        .or(() -> fullest(constructors, properties));
  }

  private static Creator canonical(Class<?> type) {
    List<RecordComponent> components = List.of(type.getRecordComponents());
    Class<?>[] types = components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new);
    return new Creator(
        Accessors.call(() -> type.getDeclaredConstructor(types)),
        components.stream().map(RecordComponent::getName).toList(),
        type.getDeclaredConstructors().length == 1);
  }

  /** Lombok can add {@code @ConstructorProperties}. It is in a module that a JVM need not have. */
  private static Optional<Creator> withListedNames(Constructor<?> constructor) {
    return Stream.of(constructor.getAnnotations())
        .filter(it -> it.annotationType().getName().equals("java.beans.ConstructorProperties"))
        .map(
            it ->
                (String[]) Accessors.call(() -> it.annotationType().getMethod("value").invoke(it)))
        .map(names -> new Creator(constructor, List.of(names), true))
        .findAny();
  }

  private static Optional<Creator> fullest(
      List<Constructor<?>> constructors, List<Accessors> properties) {
    Comparator<Creator> byState =
        Comparator.comparingLong(
            creator ->
                creator.names.stream()
                    .flatMap(name -> Accessors.find(properties, name).stream())
                    .filter(Accessors::needsConstructor)
                    .count());
    return constructors.stream()
        .map(
            it ->
                new Creator(
                    it,
                    Kotlin.parameterNames(it).orElseGet(() -> parameterNames(it)),
                    it.getParameterCount() == 0 && !Kotlin.isObject(it.getDeclaringClass())))
        .filter(
            it -> it.names.stream().allMatch(name -> Accessors.find(properties, name).isPresent()))
        .max(byState.thenComparing(creator -> -creator.names.size()));
  }

  private static List<String> parameterNames(Executable executable) {
    return Stream.of(executable.getParameters()).map(Parameter::getName).toList();
  }

  boolean isPublic() {
    return Modifier.isPublic(
        executable.getModifiers() & executable.getDeclaringClass().getModifiers());
  }

  /** Some compilers leave the generic types out of a record's compact constructor. */
  Type typeOf(int index) {
    Class<?> owner = executable.getDeclaringClass();
    return owner.isRecord() && !executable.isAnnotationPresent(JsonbCreator.class)
        ? owner.getRecordComponents()[index].getGenericType()
        : executable.getParameters()[index].getParameterizedType();
  }

  /** Makes an object from the arguments that the JSON has, by their indexes. */
  Object create(Map<Integer, @Nullable Object> given) {
    List<@Nullable Object> arguments = new ArrayList<>();
    Class<?>[] types = executable.getParameterTypes();
    for (int i = 0; i < types.length; i++) {
      arguments.add(given.containsKey(i) ? given.get(i) : absent(types[i]));
    }
    return Accessors.call(
        () -> {
          if (executable instanceof Method factory) {
            return factory.invoke(null, arguments.toArray());
          }
          Constructor<?> constructor = (Constructor<?>) executable;
          return Types.has(executable.getDeclaringClass(), Kotlin.METADATA)
              ? Kotlin.create(constructor, arguments, given.keySet())
              : constructor.newInstance(arguments.toArray());
        });
  }

  private static @Nullable Object absent(Class<?> type) {
    return type.isPrimitive() ? Array.get(Array.newInstance(type, 1), 0) : ABSENT.get(type);
  }
}

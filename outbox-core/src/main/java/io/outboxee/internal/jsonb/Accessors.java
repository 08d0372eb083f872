package io.outboxee.internal.jsonb;

import static java.util.Objects.requireNonNull;

import io.outboxee.support.reflect.Property;
import io.outboxee.support.reflect.Types;
import jakarta.json.bind.JsonbException;
import jakarta.json.bind.annotation.JsonbTransient;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The field, the getter and the setter of one property. Any of them may be missing. */
final class Accessors {

  private final Class<?> owner;
  private final String name;
  private @Nullable Field field;
  private @Nullable Method getter;
  private @Nullable Method setter;

  /**
   * A getter that JSON-B overlooks, such as one named like the field in a class that is no record.
   */
  private @Nullable Method plainAccessor;

  /** A reflective call. */
  interface Call<T> {
    T run() throws ReflectiveOperationException;
  }

  Accessors(Class<?> owner, String name) {
    this.owner = owner;
    this.name = name;
  }

  /** The properties of a class, by JSON-B's rules. */
  static List<Accessors> of(Class<?> type) {
    Map<String, Accessors> properties = new TreeMap<>();
    Function<String, Accessors> create = name -> new Accessors(type, name);
    List<Method> methods = methodsOf(type);
    for (Method method : methods) {
      if (isGetter(method)
          && Property.fields(type).noneMatch(it -> Kotlin.readsValueClass(method, it))) {
        properties.computeIfAbsent(propertyOf(method), create).getter = method;
      }
    }
    Property.fields(type)
        .forEach(
            field -> {
              Accessors property = properties.computeIfAbsent(propertyOf(type, field), create);
              if (property.field == null) {
                property.addField(field, methods);
              }
            });
    for (Method method : methods) {
      if (method.getParameterCount() == 1
          && method.getName().matches("set.+")
          && !type.isRecord()) {
        properties.computeIfAbsent(propertyOf(method), create).addSetter(method);
      }
    }
    return List.copyOf(properties.values());
  }

  /** The name of a field's property, which its getter decides: {@code isPaid} is {@code paid}. */
  static String propertyOf(Class<?> type, Field field) {
    List<String> names =
        methodsOf(type).stream()
            .filter(method -> isGetter(method) && Property.reads(method, field.getName()))
            .map(Accessors::propertyOf)
            .toList();
    return names.isEmpty() || names.contains(field.getName()) ? field.getName() : names.get(0);
  }

  /** The property that a parameter of this name stands for. */
  static Optional<Accessors> find(List<Accessors> properties, String name) {
    return Stream.concat(
            properties.stream().filter(it -> it.field != null && it.field.getName().equals(name)),
            properties.stream().filter(it -> it.name.equals(name)))
        .findFirst();
  }

  static <T> T call(Call<T> call) {
    try {
      return call.run();
    } catch (ReflectiveOperationException e) {
      throw new JsonbException("A constructor, a getter or a setter failed", e);
    }
  }

  String name() {
    return name;
  }

  boolean isTransient() {
    return field != null
        && (Modifier.isTransient(field.getModifiers())
            || field.isAnnotationPresent(JsonbTransient.class));
  }

  boolean isReadable() {
    return !isHidden()
        && (getter != null || (field != null && Modifier.isPublic(field.getModifiers())));
  }

  /** Whether it is kept out of the JSON on purpose. */
  boolean isHidden() {
    return isTransient() || forWriting().stream().anyMatch(Accessors::isMarkedTransient);
  }

  boolean isWritable() {
    if (isTransient() || (field != null && Modifier.isFinal(field.getModifiers()))) {
      return false;
    }
    return setter != null
        ? withOverridden(setter).noneMatch(Accessors::isMarkedTransient)
        : field != null && Modifier.isPublic(field.getModifiers());
  }

  /** Whether it holds state that only a constructor can give it. */
  boolean needsConstructor() {
    return field != null && !isWritable() && (isReadable() || hasPlainAccessor());
  }

  /** Whether it is a final field that is written as it is, by itself or through its getter. */
  boolean isReadableFinalField() {
    return field != null
        && Modifier.isFinal(field.getModifiers())
        && !owner.isRecord()
        && isReadable()
        && getType().equals(field.getGenericType());
  }

  /** Gives a final field a value, unless its class has already made it give that one. */
  void overwrite(Object object, Object value) {
    if (!Objects.deepEquals(get(object), value)) {
      call(
          () -> {
            requireNonNull(field).set(object, value);
            return object;
          });
    }
  }

  boolean hasPlainAccessor() {
    return getter == null && plainAccessor != null && !isHidden();
  }

  Type getType() {
    return getter != null ? getter.getGenericReturnType() : requireNonNull(field).getGenericType();
  }

  Type setType() {
    return setter != null
        ? setter.getGenericParameterTypes()[0]
        : requireNonNull(field).getGenericType();
  }

  /** Where annotations for writing are looked for, in that order. */
  List<AnnotatedElement> forWriting() {
    return Stream.concat(
            Stream.concat(withOverridden(getter), Stream.ofNullable(plainAccessor)),
            Stream.ofNullable(field))
        .toList();
  }

  /** The same for reading. A property that has no setter is read as its getter writes it. */
  List<AnnotatedElement> forReading(AnnotatedElement... first) {
    Stream<AnnotatedElement> own =
        setter == null
            ? forWriting().stream()
            : Stream.concat(withOverridden(setter), Stream.ofNullable(field));
    return Stream.concat(Stream.of(first), own).toList();
  }

  @Nullable Object get(Object object) {
    return call(() -> getter != null ? getter.invoke(object) : requireNonNull(field).get(object));
  }

  void set(Object object, @Nullable Object value) {
    call(
        () -> {
          if (setter != null) {
            setter.invoke(object, value);
          } else {
            requireNonNull(field).set(object, value);
          }
          return object;
        });
  }

  private Stream<AnnotatedElement> withOverridden(@Nullable Method method) {
    return Stream.ofNullable(method)
        .flatMap(
            own ->
                Types.lineage(owner).stream()
                    .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                    .filter(it -> it.getName().equals(own.getName()))
                    .filter(it -> it.getParameterCount() == own.getParameterCount()));
  }

  private static boolean isMarkedTransient(AnnotatedElement element) {
    return element.isAnnotationPresent(JsonbTransient.class);
  }

  private void addField(Field found, List<Method> methods) {
    found.trySetAccessible();
    field = found;
    plainAccessor =
        methods.stream()
            .filter(
                it ->
                    it.getParameterCount() == 0
                        && (it.getName().equals(found.getName())
                            || Kotlin.readsValueClass(it, found)))
            .findAny()
            .orElse(null);
  }

  /** Of several with one name, the one that takes what the getter gives. */
  private void addSetter(Method found) {
    if (setter == null || (isReadable() && found.getGenericParameterTypes()[0].equals(getType()))) {
      setter = found;
    }
  }

  private static List<Method> methodsOf(Class<?> type) {
    return Arrays.stream(type.getMethods())
        .map(method -> method.isBridge() ? bridged(method) : method)
        .filter(method -> !method.isBridge() && !Modifier.isStatic(method.getModifiers()))
        .filter(method -> !Types.isPlatform(method.getDeclaringClass()))
        .peek(Method::trySetAccessible)
        .sorted(Comparator.comparing(Method::toString))
        .toList();
  }

  /** A public class has a bridge to each public method of a superclass that is not public. */
  private static Method bridged(Method bridge) {
    boolean overrides =
        Arrays.stream(bridge.getDeclaringClass().getDeclaredMethods())
            .anyMatch(it -> !it.isBridge() && it.getName().equals(bridge.getName()));
    return Stream.ofNullable(overrides ? null : bridge.getDeclaringClass().getSuperclass())
        .flatMap(parent -> Arrays.stream(parent.getMethods()))
        .filter(it -> it.getName().equals(bridge.getName()))
        .filter(it -> Arrays.equals(it.getParameterTypes(), bridge.getParameterTypes()))
        .findFirst()
        .orElse(bridge);
  }

  private static boolean isGetter(Method method) {
    Class<?> owner = method.getDeclaringClass();
    boolean isComponent =
        owner.isRecord()
            && Stream.of(owner.getRecordComponents())
                .anyMatch(component -> component.getName().equals(method.getName()));
    return method.getParameterCount() == 0
        && method.getReturnType() != void.class
        && (isComponent || method.getName().matches("(get|is).+"));
  }

  /** The methods of a record keep their names, even {@code isLarge}. */
  private static String propertyOf(Method method) {
    if (method.getDeclaringClass().isRecord()) {
      return method.getName();
    }
    String bare = method.getName().replaceFirst("^(get|is|set)", "");
    boolean isAcronym = bare.length() > 1 && Character.isUpperCase(bare.charAt(1));
    return isAcronym ? bare : Character.toLowerCase(bare.charAt(0)) + bare.substring(1);
  }
}

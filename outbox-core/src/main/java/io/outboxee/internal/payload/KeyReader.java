package io.outboxee.internal.payload;

import io.outboxee.EventKey;
import io.outboxee.support.reflect.Property;
import io.outboxee.support.reflect.Types;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reads the {@link EventKey} of one class of events. */
public final class KeyReader {

  private final String owner;
  private final @Nullable AccessibleObject member;
  private final Set<Class<?>> printable = ConcurrentHashMap.newKeySet();

  KeyReader(Class<?> type) {
    owner = type.getName();
    Map<String, AccessibleObject> marked = new TreeMap<>();
    for (Class<?> each : Types.lineage(type)) {
      for (Field field : each.getDeclaredFields()) {
        if (field.isAnnotationPresent(EventKey.class)) {
          marked.putIfAbsent(field.getName(), field);
        }
      }
    }
    Types.lineage(type).stream()
        .flatMap(each -> Arrays.stream(each.getDeclaredMethods()))
        .filter(method -> method.isAnnotationPresent(EventKey.class))
        .filter(method -> marked.keySet().stream().noneMatch(name -> Property.reads(method, name)))
        .forEach(method -> marked.putIfAbsent(method.getName(), getter(method)));
    if (marked.size() > 1) {
      throw new IllegalArgumentException(
          "%s has @EventKey on %s. Keep one, or put it on a method that joins them."
              .formatted(owner, String.join(" and ", marked.keySet())));
    }
    member = marked.values().stream().findFirst().orElse(null);
    if (member != null) {
      member.setAccessible(true);
    }
  }

  /** The key as text, or null if the event has none. */
  public @Nullable String keyOf(Object event) {
    Object key;
    try {
      if (member instanceof Method getter) {
        key = getter.invoke(event);
      } else {
        key = member instanceof Field field ? field.get(event) : null;
      }
      return key == null ? null : text(key);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("The @EventKey of " + owner + " could not be read.", e);
    }
  }

  private @Nullable String text(Object key) throws NoSuchMethodException {
    if (key instanceof String text) {
      return text;
    }
    if (key instanceof Optional<?> optional) {
      return optional.isPresent() ? text(optional.get()) : null;
    }
    if (key instanceof Enum<?> constant) {
      return constant.name();
    }
    if (!printable.contains(key.getClass())) {
      if (key.getClass().getMethod("toString").getDeclaringClass() == Object.class) {
        throw new IllegalArgumentException(
            ("The @EventKey of %s is a %s, which has no toString(), so equal keys would not be"
                    + " ordered. Use a String, a number, a UUID or a record of them.")
                .formatted(owner, key.getClass().getTypeName()));
      }
      printable.add(key.getClass());
    }
    return key.toString();
  }

  private static Method getter(Method method) {
    if (method.getParameterCount() > 0
        || method.getReturnType() == void.class
        || Modifier.isStatic(method.getModifiers())) {
      throw new IllegalArgumentException(
          "@EventKey is on %s, which is not a getter. Move it to one.".formatted(method));
    }
    return method;
  }
}

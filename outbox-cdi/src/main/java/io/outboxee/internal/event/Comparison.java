package io.outboxee.internal.event;

import jakarta.json.JsonValue;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares an event with what was read back, field for field. It trusts {@code equals} only for the
 * platform's own values: an application's class may have none, or one that looks at an id alone.
 */
final class Comparison {

  private static final String HERE = "";

  private final Map<Class<?>, List<Property>> properties = new ConcurrentHashMap<>();

  /** The path to the first difference, such as {@code .lines[].price}, or null for none. */
  @Nullable String difference(@Nullable Object sent, @Nullable Object read) {
    if (sent == read) {
      return null;
    }
    if (sent == null || read == null) {
      return HERE;
    }
    if (sent instanceof String || sent instanceof JsonValue || sent instanceof Enum) {
      return unless(sent.equals(read));
    }
    String inContent = inContent(sent, read);
    return inContent != null || sent.getClass() != read.getClass()
        ? inContent
        : inFields(sent, read);
  }

  List<Property> propertiesOf(Class<?> type) {
    List<Property> known = properties.get(type);
    return known != null ? known : properties.computeIfAbsent(type, Property::of);
  }

  /** The elements of an array of any type. */
  static List<@Nullable Object> elements(Object array) {
    return IntStream.range(0, Array.getLength(array)).mapToObj(i -> Array.get(array, i)).toList();
  }

  private @Nullable String inContent(Object sent, Object read) {
    if (sent instanceof Optional<?> one && read instanceof Optional<?> other) {
      return difference(one.orElse(null), other.orElse(null));
    }
    if (sent instanceof Map<?, ?> one && read instanceof Map<?, ?> other) {
      return inMaps(one, other);
    }
    if (sent instanceof Set || read instanceof Set) {
      return unless(Objects.equals(valueOf(sent), valueOf(read)));
    }
    if (sent instanceof Collection<?> one && read instanceof Collection<?> other) {
      return inOrder(one, other);
    }
    if (sent instanceof Object[] one && read instanceof Object[] other) {
      return inOrder(Arrays.asList(one), Arrays.asList(other));
    }
    return unless(
        Types.isPlatform(sent.getClass())
            ? Objects.deepEquals(sent, read)
            : sent.getClass() == read.getClass());
  }

  private @Nullable String inFields(Object sent, Object read) {
    for (Property property : propertiesOf(sent.getClass())) {
      String path = difference(property.valueIn(sent), property.valueIn(read));
      if (path != null) {
        return "." + property.name() + path;
      }
    }
    return null;
  }

  private @Nullable String inOrder(Collection<?> sent, Collection<?> read) {
    if (sent.size() != read.size()) {
      return HERE;
    }
    Iterator<?> others = read.iterator();
    for (Object element : sent) {
      String path = difference(element, others.next());
      if (path != null) {
        return "[]" + path;
      }
    }
    return null;
  }

  private @Nullable String inMaps(Map<?, ?> sent, Map<?, ?> read) {
    if (sent.size() != read.size()) {
      return HERE;
    }
    Map<@Nullable Object, @Nullable Object> others = new HashMap<>();
    read.forEach((key, value) -> others.put(valueOf(key), value));
    for (var entry : sent.entrySet()) {
      Object key = valueOf(entry.getKey());
      if (!others.containsKey(key)) {
        return HERE;
      }
      String path = difference(entry.getValue(), others.get(key));
      if (path != null) {
        return "[]" + path;
      }
    }
    return null;
  }

  /** A copy whose {@code equals} looks at all the state, for where there is no order to go by. */
  private @Nullable Object valueOf(@Nullable Object object) {
    if (object == null || object instanceof JsonValue || object instanceof Enum) {
      return object;
    }
    if (object instanceof Optional<?> optional) {
      return optional.map(this::valueOf);
    }
    if (object instanceof Map<?, ?> map) {
      return counted(map.entrySet().stream().map(it -> Arrays.asList(it.getKey(), it.getValue())));
    }
    if (object instanceof Set<?> set) {
      return counted(set.stream());
    }
    if (object instanceof Collection<?> collection) {
      return collection.stream().map(this::valueOf).toList();
    }
    if (object.getClass().isArray()) {
      return valueOf(elements(object));
    }
    if (Types.isPlatform(object.getClass())) {
      return object;
    }
    return Arrays.asList(
        object.getClass(),
        propertiesOf(object.getClass()).stream().map(it -> valueOf(it.valueIn(object))).toList());
  }

  private Map<@Nullable Object, Integer> counted(Stream<?> elements) {
    Map<@Nullable Object, Integer> counts = new HashMap<>();
    elements.forEach(element -> counts.merge(valueOf(element), 1, Integer::sum));
    return counts;
  }

  private static @Nullable String unless(boolean same) {
    return same ? null : HERE;
  }
}

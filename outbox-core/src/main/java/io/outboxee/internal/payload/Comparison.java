package io.outboxee.internal.payload;

import io.outboxee.support.reflect.Property;
import io.outboxee.support.reflect.Types;
import jakarta.json.JsonValue;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Collection;
import java.util.Date;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TimeZone;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares an event with what was read back, field for field. It trusts {@code equals} only for the
 * platform's own values: an application's class may have none, or one that looks at an id alone.
 *
 * <p>Values are the same if code that goes by the declared type cannot tell them apart. So a {@code
 * Timestamp} in a {@code Date} may come back as a {@code Date}, a {@code Set} in a {@code
 * Collection} as a list, and an {@code Integer} in an {@code Object} as any equal number.
 */
@SuppressWarnings("JavaUtilDate")
final class Comparison {

  private static final String HERE = "";

  private final Fields fields;
  private final JsonTrees trees = new JsonTrees();

  Comparison(Fields fields) {
    this.fields = fields;
  }

  /** The path to the first difference, such as {@code .lines[].price}, or null for none. */
  @Nullable String difference(Object event, @Nullable Object read) {
    return difference(event, read, event.getClass());
  }

  private @Nullable String difference(@Nullable Object sent, @Nullable Object read, Type field) {
    if (sent == read) {
      return null;
    }
    if (sent == null || read == null) {
      return unless(read != null && JsonTrees.isNull(read));
    }
    if (sent instanceof String || sent instanceof JsonValue || sent instanceof Enum) {
      return unless(sent.equals(read));
    }
    if (sent instanceof Number && Types.isPlatform(sent.getClass())) {
      return unless(sent.equals(read) || areAlike(sent, read));
    }
    if (JsonTrees.isTree(sent.getClass())) {
      return unless(Objects.equals(valueOf(sent, field), valueOf(read, field)));
    }
    String inContent = inContent(sent, read, field);
    return inContent != null || sent.getClass() != read.getClass()
        ? inContent
        : inFields(sent, read);
  }

  private @Nullable String inContent(Object sent, Object read, Type field) {
    if (sent instanceof Optional<?> one && read instanceof Optional<?> other) {
      return difference(one.orElse(null), other.orElse(null), field);
    }
    if (sent instanceof Map<?, ?> one && read instanceof Map<?, ?> other) {
      return inMaps(one, other, field);
    }
    if (sent instanceof Collection<?> one && read instanceof Collection<?> other) {
      return inCollections(one, other, field);
    }
    if (sent instanceof Object[] one && read instanceof Object[] other) {
      return inOrder(Arrays.asList(one), Arrays.asList(other), field);
    }
    return unless(
        Types.isPlatform(sent.getClass())
            ? Objects.deepEquals(sent, read) || areAlike(sent, read)
            : sent.getClass() == read.getClass());
  }

  private @Nullable String inCollections(Collection<?> sent, Collection<?> read, Type field) {
    if (read instanceof Set) {
      return unless(
          sent instanceof Set && Objects.equals(valueOf(sent, field), valueOf(read, field)));
    }
    // A codec writes a set in the order of its iterator, and a list keeps that.
    return sent instanceof Set && !mayHoldAnyCollection(field) ? HERE : inOrder(sent, read, field);
  }

  /** Whether the type says {@code Collection} somewhere, or leaves that to a type variable. */
  private static boolean mayHoldAnyCollection(Type type) {
    if (type instanceof ParameterizedType generic) {
      return mayHoldAnyCollection(generic.getRawType())
          || Stream.of(generic.getActualTypeArguments()).anyMatch(Comparison::mayHoldAnyCollection);
    } else if (type instanceof WildcardType wildcard) {
      return mayHoldAnyCollection(wildcard.getUpperBounds()[0]);
    } else if (type instanceof GenericArrayType array) {
      return mayHoldAnyCollection(array.getGenericComponentType());
    }
    return type == Collection.class || type == Iterable.class || type instanceof TypeVariable;
  }

  private @Nullable String inFields(Object sent, Object read) {
    for (Property property : fields.of(sent.getClass())) {
      String path =
          difference(
              property.valueIn(sent), property.valueIn(read), property.field().getGenericType());
      if (path != null) {
        return "." + property.name() + path;
      }
    }
    return null;
  }

  private @Nullable String inOrder(Collection<?> sent, Collection<?> read, Type field) {
    if (sent.size() != read.size()) {
      return HERE;
    }
    Iterator<?> others = read.iterator();
    for (Object element : sent) {
      String path = difference(element, others.next(), field);
      if (path != null) {
        return "[]" + path;
      }
    }
    return null;
  }

  private @Nullable String inMaps(Map<?, ?> sent, Map<?, ?> read, Type field) {
    if (sent.size() != read.size()) {
      return HERE;
    }
    Map<@Nullable Object, @Nullable Object> others = new HashMap<>();
    read.forEach((key, value) -> others.put(valueOf(key, field), value));
    for (var entry : sent.entrySet()) {
      Object key = valueOf(entry.getKey(), field);
      if (!others.containsKey(key)) {
        return HERE;
      }
      String path = difference(entry.getValue(), others.get(key), field);
      if (path != null) {
        return "[]" + path;
      }
    }
    return null;
  }

  /** For two values of the platform that are not equal. */
  private static boolean areAlike(Object sent, Object read) {
    if (sent instanceof Date one && read instanceof Date other) {
      return other.getClass() == Date.class && one.getTime() == other.getTime();
    }
    if (sent.getClass() != read.getClass()
        && essence(sent) instanceof BigDecimal one
        && essence(read) instanceof BigDecimal other) {
      return one.compareTo(other) == 0;
    }
    return !(sent instanceof Double || sent instanceof Float)
        && essence(sent).equals(essence(read));
  }

  /** What matters in a value of the platform whose {@code equals} looks at more, or at less. */
  private static Object essence(Object value) {
    if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      return new BigDecimal(number.toString());
    } else if (value instanceof Date date) {
      return new Date(date.getTime());
    } else if (value instanceof Calendar calendar) {
      return List.of(
          calendar.toInstant(),
          calendar.getTimeZone().toZoneId().normalized(),
          calendar.getCalendarType());
    } else if (value instanceof TimeZone zone) {
      return List.of(zone.getID(), zone.getRawOffset());
    } else if (value instanceof Pattern pattern) {
      return List.of(pattern.pattern(), pattern.flags());
    } else if (value instanceof AtomicBoolean flag) {
      return flag.get();
    }
    return value instanceof CharSequence ? value.toString() : value;
  }

  /** A copy whose {@code equals} looks at all the state, for where there is no order to go by. */
  private @Nullable Object valueOf(@Nullable Object object, Type field) {
    if (object == null || object instanceof JsonValue || object instanceof Enum) {
      return object;
    }
    if (JsonTrees.isTree(object.getClass())) {
      return trees.contentOf(object);
    }
    if (object instanceof Optional<?> optional) {
      return optional.map(content -> valueOf(content, field));
    }
    if (object instanceof Map<?, ?> map) {
      return counted(
          map.entrySet().stream().map(it -> new @Nullable Object[] {it.getKey(), it.getValue()}),
          field);
    }
    if (object instanceof Collection<?> collection) {
      return collection instanceof Set || mayHoldAnyCollection(field)
          ? counted(collection.stream(), field)
          : collection.stream().map(element -> valueOf(element, field)).toList();
    }
    if (object.getClass().isArray()) {
      return IntStream.range(0, Array.getLength(object))
          .mapToObj(i -> valueOf(Array.get(object, i), field))
          .toList();
    }
    if (Types.isPlatform(object.getClass())) {
      return essence(object);
    }
    return Arrays.asList(
        object.getClass(),
        fields.of(object.getClass()).stream()
            .map(it -> valueOf(it.valueIn(object), it.field().getGenericType()))
            .toList());
  }

  private Map<@Nullable Object, Integer> counted(Stream<?> elements, Type field) {
    Map<@Nullable Object, Integer> counts = new HashMap<>();
    elements.forEach(element -> counts.merge(valueOf(element, field), 1, Integer::sum));
    return counts;
  }

  private static @Nullable String unless(boolean same) {
    return same ? null : HERE;
  }
}

package io.outboxee.test.payloads;

import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;

/** What generated sources call. */
public final class Values {

  public record Change<T>(T now, List<T> earlier) {}

  public static class Box<T> {
    public T now;
    public List<T> earlier;

    public Box() {}

    public Box(T now, List<T> earlier) {
      this.now = now;
      this.earlier = earlier;
    }
  }

  private Values() {}

  @SafeVarargs
  public static <T> List<T> list(T... elements) {
    return new ArrayList<>(Arrays.asList(elements));
  }

  @SafeVarargs
  public static <T> Set<T> set(T... elements) {
    return new LinkedHashSet<>(Arrays.asList(elements));
  }

  /**
   * An empty set and an empty list are both read as a list, and a set of the two would lose one.
   */
  @SafeVarargs
  public static <T> Collection<T> setUnlessEmpty(T... elements) {
    return elements.length == 0 ? list() : set(elements);
  }

  @SuppressWarnings("unchecked")
  public static <K, V> Map<K, V> map(Object... keysAndValues) {
    Map<K, V> map = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      map.put((K) keysAndValues[i], (V) keysAndValues[i + 1]);
    }
    return map;
  }

  public static <V> EnumMap<DayOfWeek, V> byDay(Object... keysAndValues) {
    EnumMap<DayOfWeek, V> map = new EnumMap<>(DayOfWeek.class);
    map.putAll(map(keysAndValues));
    return map;
  }

  public static Calendar calendar(long millis, String zone) {
    Calendar calendar = Calendar.getInstance(TimeZone.getTimeZone(zone));
    calendar.setTimeInMillis(millis);
    return calendar;
  }
}

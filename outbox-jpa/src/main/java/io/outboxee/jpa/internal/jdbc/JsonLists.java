package io.outboxee.jpa.internal.jdbc;

import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes a list as one JSON parameter, for a database that has no arrays. */
final class JsonLists {

  private static final Pattern PLAIN = Pattern.compile("\\w*");

  private JsonLists() {}

  /** Takes numbers, digests, or lists of those. */
  static String write(Object value) {
    if (value instanceof Object[] list) {
      return Arrays.stream(list).map(JsonLists::write).collect(Collectors.joining(",", "[", "]"));
    }
    if (value instanceof Number) {
      return value.toString();
    }
    if (!PLAIN.matcher(value.toString()).matches()) {
      throw new IllegalArgumentException("A list holds only numbers and digests");
    }
    return "\"" + value + "\"";
  }
}

package io.outboxee.internal.jsonb;

import jakarta.json.JsonValue;
import jakarta.json.stream.JsonGenerator;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A type that is left to JSON-B, with all that is in it. */
record LeafMapping(Provider provider, Type type, Optional<String> obstacle) implements Mapping {

  /** The classes that JSON-B knows as single values. */
  private static final Pattern VALUES =
      Pattern.compile(
          """
          java\\.lang\\.(Object|String|Character|Boolean|Number|Byte|Short|Integer|Long|Float|Double)
          | java\\.math\\.Big(Integer|Decimal)
          | java\\.net\\.UR[IL]
          | java\\.nio\\.file\\.Path
          | java\\.sql\\.(Date|Timestamp)
          | java\\.time\\.(Instant|Duration|Period|YearMonth|MonthDay|Local\\w+|Offset\\w+|Zone\\w+)
          | java\\.util\\.(UUID|(Gregorian)?Calendar|SimpleTimeZone|Optional(Int|Long|Double))
          | javax\\.xml\\.datatype\\.XMLGregorianCalendar
          """,
          Pattern.COMMENTS);

  static boolean isValue(Class<?> type) {
    return type.isPrimitive()
        || Enum.class.isAssignableFrom(type)
        || JsonValue.class.isAssignableFrom(type)
        || (type.isArray() && type.getComponentType().isPrimitive())
        || VALUES.matcher(type.getName()).matches();
  }

  /** For a class of the platform that is no value. JSON-B takes it for a bean. */
  static Mapping ofUnknown(Provider provider, Type type) {
    Class<?> raw = Generics.raw(type);
    boolean isBean =
        !Modifier.isAbstract(raw.getModifiers())
            && Stream.of(raw.getConstructors()).anyMatch(it -> it.getParameterCount() == 0);
    String remedy =
        ("It is a %s, which has no form in JSON. Use a String or a record in its place, or give the"
                + " field a @JsonbTypeAdapter.")
            .formatted(raw.getName());
    return new LeafMapping(provider, type, isBean ? Optional.empty() : Optional.of(remedy));
  }

  @Override
  public boolean needsHelp(Object value) {
    return false;
  }

  @Override
  public void write(Object value, JsonGenerator json) {
    json.write(provider.write(value, type));
  }

  @Override
  public @Nullable Object read(JsonValue json) {
    return provider.read(json, type);
  }
}

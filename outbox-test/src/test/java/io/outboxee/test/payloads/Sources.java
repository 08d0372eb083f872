package io.outboxee.test.payloads;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the Java source of a random event class, with the classes in it and some instances. */
final class Sources {

  static final String IMPORTS =
      """
      import static io.outboxee.test.payloads.Values.*;
      import io.outboxee.test.payloads.Values;
      import jakarta.json.*;
      import jakarta.json.bind.annotation.*;
      import java.math.*;
      import java.time.*;
      import java.util.*;
      """;

  private final Random random;
  private final StringBuilder classes = new StringBuilder();
  private int names;

  /** A type, and a maker of expressions of that type. */
  private record Type(String name, Supplier<String> values) {
    boolean isOptional() {
      return name.startsWith("Optional");
    }
  }

  private record Field(String name, Type type) {
    String declaration() {
      return type.name + " " + name;
    }

    String capitalized() {
      return Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }
  }

  Sources(long seed) {
    random = new Random(seed);
  }

  /** A class of this name, whose method {@code events} gives instances of one event class. */
  String holder(String name) {
    Type event = object(3, "", 1);
    String events = Stream.generate(event.values).limit(4).collect(joining(",\n"));
    return "public class %s {\n%s public static Object[] events() { return new Object[] {%s}; } }"
        .formatted(name, classes, events);
  }

  private Type type(int depth) {
    return switch (depth <= 0 ? 0 : random.nextInt(9)) {
      case 0, 1, 2 -> leaf();
      case 3, 4 -> container(depth - 1);
      case 5 -> map(depth - 1);
      case 6 -> object(depth - 1, "", 0);
      case 7 -> generic(depth - 1);
      default -> family(depth - 1);
    };
  }

  private Type leaf() {
    return pick(
        new Type("String", () -> pick("\"\"", "\"a\\\"é\"", "\"C1\"", "\"null\"")),
        new Type("Integer", () -> "" + random.nextInt()),
        new Type("Long", () -> random.nextLong() + "L"),
        new Type("Double", () -> "" + random.nextGaussian() * Math.pow(10, random.nextInt(30))),
        new Type("Float", () -> random.nextFloat() + "f"),
        new Type("Boolean", () -> "" + random.nextBoolean()),
        new Type("Character", () -> pick("'x'", "'\"'")),
        new Type(
            "BigDecimal", () -> "BigDecimal.valueOf(%d, %d)".formatted(number(), number() % 5)),
        new Type("byte[]", () -> "new byte[] {-1, %d}".formatted(number() % 100)),
        new Type("Instant", () -> "Instant.ofEpochSecond(%d, %d)".formatted(number(), number())),
        new Type(
            "Date",
            () ->
                pick("new Date", "new java.sql.Timestamp", "new java.sql.Date")
                    + "(%dL)".formatted(number() * 9973L)),
        new Type(
            "Calendar",
            () ->
                "calendar(%dL, \"%s\")"
                    .formatted(number() * 9973L, pick("UTC", "Asia/Kolkata", "GMT+02:00"))),
        new Type("OptionalInt", () -> pick("OptionalInt.empty()", "OptionalInt.of(7)")),
        new Type(
            "JsonObject",
            () -> "Json.createObjectBuilder().add(\"n\", %d).build()".formatted(number())),
        new Type(
            "Map<String, Object>",
            () ->
                "Values.<String, Object>map(\"n\", %d, \"x\", 0.25, \"l\", List.of(5L, \"a\"))"
                    .formatted(number())),
        key(),
        key());
  }

  private Type key() {
    return pick(
        new Type("String", () -> "\"k" + number() + "\""),
        new Type("Long", () -> number() + "L"),
        new Type("UUID", () -> "new UUID(1, %d)".formatted(number())),
        new Type("LocalDate", () -> "LocalDate.ofEpochDay(%d)".formatted(number() % 30_000)),
        new Type("Currency", () -> "Currency.getInstance(\"%s\")".formatted(pick("EUR", "JPY"))),
        new Type("Locale", () -> pick("Locale.ROOT", "Locale.CANADA_FRENCH", "Locale.GERMAN")),
        new Type("Year", () -> "Year.of(%d)".formatted(number() % 3000)),
        day());
  }

  private Type day() {
    return new Type("DayOfWeek", () -> "DayOfWeek.of(%d)".formatted(1 + random.nextInt(7)));
  }

  private Type container(int depth) {
    Type content = type(depth);
    String name = content.name;
    Function<String, Supplier<String>> filled =
        maker -> () -> "Values.<%s>%s(%s)".formatted(name, maker, some(() -> cast(content)));
    return switch (random.nextInt(6)) {
      case 0 -> new Type("List<" + name + ">", filled.apply("list"));
      case 1 -> new Type("Set<" + name + ">", filled.apply("set"));
      case 2 ->
          new Type(
              "Collection<" + name + ">", () -> filled.apply(pick("list", "setUnlessEmpty")).get());
      case 3 -> new Type("List<? extends " + name + ">", filled.apply("list"));
      case 4 ->
          new Type(
              name + "[]",
              () ->
                  "(%s[]) new %s[] {%s}".formatted(name, erased(name), some(() -> cast(content))));
      default ->
          content.isOptional()
              ? content
              : new Type(
                  "Optional<" + name + ">",
                  () -> "Optional.<%s>ofNullable(%s)".formatted(name, cast(content)));
    };
  }

  private Type map(int depth) {
    Type value = type(depth);
    boolean byDay = random.nextInt(4) == 0;
    Type key = byDay ? day() : random.nextInt(5) == 0 ? record(0, "", 1) : key();
    String arguments = "<" + key.name + ", " + value.name + ">";
    Supplier<String> entries = () -> some(() -> key.values.get() + ", " + cast(value));
    return byDay
        ? new Type(
            "EnumMap" + arguments,
            () -> "Values.<%s>byDay(%s)".formatted(value.name, entries.get()))
        : new Type("Map" + arguments, () -> "Values.%smap(%s)".formatted(arguments, entries.get()));
  }

  private Type object(int depth, String parent, int least) {
    return switch (random.nextInt(4)) {
      case 0 -> bean(depth, parent, least);
      case 1 -> immutable(depth, parent, least);
      default -> record(depth, parent, least);
    };
  }

  private Type record(int depth, String parent, int least) {
    String name = "C" + names++;
    List<Field> fields = fields(depth, least);
    String second =
        "%s(long a, long b, long c, long d) { this(%s); }"
            .formatted(name, each(fields, field -> "null", ","));
    declare(
        "%s record %s(%s) %s { %s }",
        access(),
        name,
        each(fields, Field::declaration, ","),
        parent,
        pick("", "", second, "public boolean isLarge() { return true; }"));
    return constructed(name, fields);
  }

  private Type bean(int depth, String parent, int least) {
    String name = "C" + names++;
    List<Field> fields = fields(depth, least);
    String members =
        each(
            fields,
            field ->
                random.nextBoolean()
                    ? "public " + field.declaration() + ";"
                    : "private %1$s; %2$s public void set%3$s(%1$s) { this.%4$s = %4$s; }"
                        .formatted(
                            field.declaration(), getter(field), field.capitalized(), field.name),
            "\n");
    String empty = fields.isEmpty() ? "" : "public " + name + "() {}";
    declare(
        "%s static final class %s %s { %s %s %s }",
        access(), name, parent, members, empty, constructor(name, fields));
    return constructed(name, fields);
  }

  private Type immutable(int depth, String parent, int least) {
    String name = "C" + names++;
    List<Field> fields = fields(depth, least);
    String members =
        each(fields, field -> "private final " + field.declaration() + ";" + getter(field), "\n");
    declare(
        "%s static final class %s %s { %s %s }",
        access(), name, parent, members, constructor(name, fields));
    return constructed(name, fields);
  }

  private Type generic(int depth) {
    Type content = type(depth);
    boolean isRecord = random.nextBoolean();
    String name = (isRecord ? "Change<" : "Box<") + content.name + ">";
    return new Type(
        name,
        () ->
            "new %s(%s, Values.<%s>list(%s))"
                .formatted(name, cast(content), content.name, some(() -> cast(content))));
  }

  /** An interface that is sealed, or lists its subtypes, or both. */
  private Type family(int depth) {
    String name = "C" + names++;
    List<Type> members = new ArrayList<>();
    for (int i = 1 + random.nextInt(3); i > 0; i--) {
      members.add(object(depth, "implements " + name, 0));
    }
    String listing =
        each(
            members,
            it -> "@JsonbSubtype(alias = \"a%1$s\", type = %1$s.class)".formatted(it.name),
            ",");
    String annotation = "@JsonbTypeInfo({" + listing + "}) public";
    declare("%s interface %s {}", pick("public sealed", annotation, annotation + " sealed"), name);
    return new Type(name, () -> members.get(random.nextInt(members.size())).values.get());
  }

  private List<Field> fields(int depth, int least) {
    return IntStream.range(0, least + random.nextInt(3))
        .mapToObj(index -> new Field(pick("orderId", "value", "key", "name") + index, type(depth)))
        .toList();
  }

  private Type constructed(String name, List<Field> fields) {
    return new Type(
        name, () -> "new %s(%s)".formatted(name, each(fields, field -> cast(field.type), ", ")));
  }

  private static String constructor(String name, List<Field> fields) {
    return "public %s(%s) { %s }"
        .formatted(
            name,
            each(fields, Field::declaration, ","),
            each(fields, field -> "this.%1$s = %1$s;".formatted(field.name), ""));
  }

  private static String getter(Field field) {
    return "public %s get%s() { return %s; }"
        .formatted(field.type.name, field.capitalized(), field.name);
  }

  /** A value, or now and then null. */
  private String cast(Type type) {
    boolean isNull = !type.isOptional() && random.nextInt(6) == 0;
    return "(%s) (%s)".formatted(type.name, isNull ? "null" : type.values.get());
  }

  private String some(Supplier<String> values) {
    return Stream.generate(values).limit(pick(0, 2, 2, 3)).collect(joining(", "));
  }

  private String access() {
    return pick("public", "public", "public", "");
  }

  private void declare(String format, Object... arguments) {
    classes.append(format.formatted(arguments)).append('\n');
  }

  private int number() {
    return random.nextInt(100_000_000);
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static String erased(String type) {
    return type.replaceAll("<.*>", "");
  }

  private static <T> String each(List<T> items, Function<T, String> text, String separator) {
    return items.stream().map(text).collect(joining(separator));
  }
}

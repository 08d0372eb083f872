package io.outboxee.internal.jsonb;

import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbConfig;
import jakarta.json.bind.config.PropertyNamingStrategy;
import jakarta.json.bind.spi.JsonbProvider;
import jakarta.json.spi.JsonProvider;
import jakarta.json.stream.JsonGenerator;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.Writer;
import java.lang.invoke.MethodType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The application's JSON-B, for single values of any type. Its configuration cannot be read, so
 * what matters of that is found out from samples.
 */
public final class Provider {

  private static final Pattern CAPITAL = Pattern.compile("(?<=.)\\p{Lu}");

  /** The standard naming strategies, by what they make of {@code twoWords}. */
  private static final Map<String, UnaryOperator<String>> NAMINGS =
      Map.of(
          "twoWords", name -> name,
          "two-words", name -> CAPITAL.matcher(name).replaceAll("-$0").toLowerCase(Locale.ROOT),
          "two_words", name -> CAPITAL.matcher(name).replaceAll("_$0").toLowerCase(Locale.ROOT),
          "TwoWords", Provider::capitalized,
          "Two Words", name -> capitalized(name).replaceAll("(?<=\\p{Ll})\\p{Lu}", " $0"));

  private final Jsonb jsonb;
  private final JsonbProvider jsonbs;
  private final JsonProvider jsonp;
  private final Jsonb unconfigured;
  private final Optional<UnaryOperator<String>> naming;
  private final boolean isStandard;
  private final boolean writesNulls;

  /** Shows the naming strategy, and which members are seen. JSON-B needs it to be public. */
  @SuppressWarnings("UnusedVariable")
  public static final class Sample {
    private static final int NAMED = 1;
    private static final int COMPUTED = 2;

    private final int twoWords = NAMED;
    private final int unseen = 3;

    /** A property that is null. */
    public @Nullable String absent;

    /** A property that is seen whether JSON-B looks at fields or at getters. */
    public int getTwoWords() {
      return twoWords;
    }

    /** A property that has no field. */
    public int getComputed() {
      return COMPUTED;
    }
  }

  Provider(Jsonb jsonb) {
    this.jsonb = jsonb;
    this.jsonbs = JsonbProvider.provider();
    this.jsonp = JsonProvider.provider();
    this.unconfigured = jsonbs.create().build();
    JsonObject sample = parse(jsonb.toJson(new Sample())).asJsonObject();
    Map<String, String> names = new HashMap<>();
    sample.forEach((name, value) -> names.put(value.toString(), name));
    this.writesNulls = names.remove("null") != null;
    this.naming = Optional.ofNullable(names.get("" + Sample.NAMED)).map(NAMINGS::get);
    this.isStandard =
        naming.isPresent()
            && names.keySet().equals(Set.of("" + Sample.NAMED, "" + Sample.COMPUTED));
  }

  private Provider(Provider parent, JsonbConfig more) {
    this.jsonbs = parent.jsonbs;
    this.jsonp = parent.jsonp;
    this.unconfigured = parent.unconfigured;
    this.naming = parent.naming;
    this.isStandard = parent.isStandard;
    this.writesNulls = parent.writesNulls;
    PropertyNamingStrategy strategy = parent::nameOf;
    more.withNullValues(writesNulls).withPropertyNamingStrategy(strategy);
    this.jsonb = jsonbs.create().withConfig(more).build();
  }

  /** One with the same names and nulls, for a field whose annotations ask for this. */
  Provider with(JsonbConfig more) {
    return new Provider(this, more);
  }

  /** Whether it finds and names properties in one of the ways that JSON-B comes with. */
  boolean isStandard() {
    return isStandard;
  }

  boolean writesNulls() {
    return writesNulls;
  }

  String nameOf(String property) {
    return naming.map(strategy -> strategy.apply(property)).orElse(property);
  }

  /** The value goes in a list, since strict I-JSON allows no bare one. */
  JsonValue write(Object value, Type type) {
    List<Object> one = new ArrayList<>(Collections.singleton(value));
    return ((JsonArray) parse(text(one, listOf(type)))).get(0);
  }

  /** Through a writer, since Yasson otherwise logs a failure besides throwing it. */
  String text(Object value, Type type) {
    var json = new StringWriter();
    jsonb.toJson(value, type, json);
    return json.toString();
  }

  @Nullable Object read(JsonValue json, Type type) {
    List<?> one = jsonb.fromJson("[" + json + "]", listOf(type));
    return one.get(0);
  }

  /** Whether it can so much as look at a type, which it does before it looks at any value. */
  boolean canModel(Type type) {
    try {
      jsonb.fromJson(text(new ArrayList<>(), listOf(type)), listOf(type));
      return true;
    } catch (RuntimeException | StackOverflowError e) {
      return false;
    }
  }

  /**
   * Whether the application has configured an adapter or a deserializer for the type. If so, it
   * answers an empty array otherwise than a JSON-B with no configuration does.
   */
  boolean isCustomized(Type type) {
    return !answerToEmptyArray(jsonb, type).equals(answerToEmptyArray(unconfigured, type));
  }

  JsonValue parse(String json) {
    try (var reader = jsonp.createReader(new StringReader(json))) {
      return reader.readValue();
    }
  }

  JsonGenerator generator(Writer json) {
    return jsonp.createGenerator(json);
  }

  JsonProvider jsonp() {
    return jsonp;
  }

  private static String answerToEmptyArray(Jsonb jsonb, Type type) {
    try {
      jsonb.fromJson("[[]]", listOf(type));
      return "";
    } catch (RuntimeException | StackOverflowError e) {
      return e.toString();
    }
  }

  private static Type listOf(Type element) {
    return Generics.of(
        List.class,
        element instanceof Class<?> plain
            ? MethodType.methodType(plain).wrap().returnType()
            : element);
  }

  private static String capitalized(String name) {
    return Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }
}

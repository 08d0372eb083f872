package io.outboxee.internal.payload;

import io.outboxee.PayloadCodec;
import io.outboxee.support.reflect.JsonAnnotation;
import io.outboxee.support.reflect.Property;
import io.outboxee.support.reflect.Types;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import jakarta.json.spi.JsonProvider;
import jakarta.json.stream.JsonParser;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds what was lost when JSON from another class was read: a renamed field, or a value that does
 * not fit its field. It writes again what was read and compares the two texts, so it agrees with
 * any naming strategy or adapter. The object then says what the names in its text stand for.
 */
final class Fit {

  private final PayloadCodec codec;
  private final Fields fields;
  private final JsonProvider provider = JsonProvider.provider();
  private final Map<Class<?>, List<String>> helpers = new ConcurrentHashMap<>();
  private final Map<Class<?>, List<JsonString>> aliases = new ConcurrentHashMap<>();
  private final Map<Property, List<String>> formerNames = new ConcurrentHashMap<>();

  /**
   * What was lost.
   *
   * @param misfit the path of a field that could not hold its value
   * @param renamed a field that the JSON lacks, if it also has one that the class does not know
   * @param hasUnfilled whether a field is empty, or zero, although the JSON has a value for it
   */
  record Findings(Optional<String> misfit, Optional<String> renamed, boolean hasUnfilled) {}

  Fit(PayloadCodec codec, Fields fields) {
    this.codec = codec;
    this.fields = fields;
  }

  /** Compares JSON with the event that was read from it. */
  Findings of(String json, Object event, boolean foreignSender) {
    Set<String> tags = fields.shapeOf(event.getClass()).aliases();
    Outline given = new Outline(tags);
    given.add(parse(json));
    Outline known = new Outline(tags);
    known.add(written(event));
    explain(event, known);
    return new Findings(
        known.misfitIn(given),
        given.firstUnknownTo(known).flatMap(unknown -> known.firstLackingIn(given, foreignSender)),
        known.hasUnfilled(given));
  }

  boolean isWellFormed(String json) {
    try {
      parse(json);
      return true;
    } catch (RuntimeException e) {
      return false;
    }
  }

  /** A codec may stop at the end of the first value, but those who get the text do not. */
  private JsonValue parse(String json) {
    try (JsonParser parser = provider.createParser(new StringReader(json))) {
      parser.next();
      JsonValue value = parser.getValue();
      if (parser.hasNext()) {
        throw new IllegalArgumentException("More follows the JSON value");
      }
      return value;
    }
  }

  private JsonValue written(Object object) {
    var text = new StringWriter();
    try {
      codec.write(object, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return parse(text.toString());
  }

  /** Tells the outline of an object's JSON what the object holds in each place. */
  private void explain(@Nullable Object object, Outline outline) {
    if (object instanceof Optional<?> optional) {
      explain(optional.orElse(null), outline);
    } else if (object instanceof Map<?, ?> map && !(object instanceof JsonValue)) {
      explainEntries(map, outline);
    } else if (object instanceof Collection<?> collection) {
      collection.forEach(element -> explain(element, outline));
    } else if (object instanceof Object[] array) {
      explain(Arrays.asList(array), outline);
    } else if (object != null && object.getClass().isArray()) {
      explain(Array.getLength(object) == 0 ? null : Array.get(object, 0), outline);
    } else if (object != null && outline.isValue()) {
      outline.holds(contentOf(object).getClass());
    } else if (object != null && !Types.isPlatform(object.getClass())) {
      explainFields(object, outline);
    }
  }

  /**
   * A class with one field that is written as a simple value, such as an id, stands for that field.
   */
  private Object contentOf(Object value) {
    List<Property> own = value instanceof Enum ? List.of() : fields.of(value.getClass());
    Object content = own.size() == 1 ? own.get(0).valueIn(value) : null;
    return content == null ? value : content;
  }

  /** A map is an object with a member for each key, or an array of keys and values. */
  private void explainEntries(Map<?, ?> map, Outline outline) {
    if (outline.isArrayOfEntries() && !map.containsKey("value")) {
      outline.find("key").ifPresent(keys -> explain(map.keySet(), keys));
      outline.find("value").ifPresent(values -> explain(map.values(), values));
      return;
    }
    map.forEach(
        (key, value) ->
            outline
                .entry(key instanceof Enum<?> constant ? constant.name() : String.valueOf(key))
                .or(() -> spellingOf(key).flatMap(outline::entry))
                .ifPresent(below -> explain(value, below)));
  }

  /** How the codec writes a key whose {@code toString()} is something else, such as a date. */
  private Optional<String> spellingOf(@Nullable Object key) {
    try {
      return key != null && written(key) instanceof JsonString text
          ? Optional.of(text.getString())
          : Optional.empty();
    } catch (RuntimeException noBareValues) {
      return Optional.empty();
    }
  }

  private void explainFields(Object object, Outline outline) {
    if (JsonTrees.isTree(object.getClass())) {
      return; // A tree holds any JSON.
    }
    Outline own = outline.hasSubtypes() ? outline.subtypeOf(membersWithAlias(object)) : outline;
    helpers.computeIfAbsent(object.getClass(), this::helpersOf).forEach(own::markDerived);
    for (Property property : fields.of(object.getClass())) {
      Object value = property.valueIn(object);
      // A codec may leave nulls out, and a renamed field is read as just that.
      Optional<Outline> member =
          isEmpty(value)
              ? Optional.of(own.findOrAdd(property.jsonName()))
              : own.find(property.jsonName());
      member.ifPresent(
          below -> {
            below.standsFor(property, formerNames.computeIfAbsent(property, this::formerNamesOf));
            explain(value, below);
          });
    }
  }

  /** The alias of a subtype may be written only where a field is declared as its supertype. */
  private List<JsonValue> membersWithAlias(Object object) {
    List<JsonValue> members =
        new ArrayList<>(aliases.computeIfAbsent(object.getClass(), this::aliasesOf));
    if (written(object) instanceof JsonObject json) {
      members.addAll(json.values());
    }
    return members;
  }

  private List<JsonString> aliasesOf(Class<?> type) {
    return Types.lineage(type).stream()
        .flatMap(parent -> codec.subtypesOf(parent).entrySet().stream())
        .filter(subtype -> subtype.getValue() == type)
        .map(subtype -> provider.createValue(subtype.getKey()))
        .toList();
  }

  private boolean isEmpty(@Nullable Object value) {
    if (value == null || value.equals(Optional.empty()) || JsonTrees.isNull(value)) {
      return true;
    }
    return fields.mayOmitDefaults()
        && (value.equals("")
            || value.equals(false)
            || (value instanceof Number number && number.doubleValue() == 0)
            || (value instanceof Collection<?> collection && collection.isEmpty())
            || (value instanceof Map<?, ?> map && map.isEmpty()));
  }

  /** The names under which a codec may write methods that compute their result. */
  private List<String> helpersOf(Class<?> type) {
    List<Method> methods = List.of(type.getMethods());
    return methods.stream()
        .filter(
            method -> method.getParameterCount() == 0 && !Modifier.isStatic(method.getModifiers()))
        .filter(method -> !Types.isPlatform(method.getDeclaringClass()))
        .filter(
            method -> fields.of(type).stream().noneMatch(it -> Property.reads(method, it.name())))
        .filter(method -> methods.stream().noneMatch(it -> isSetterFor(it, method)))
        .flatMap(
            method ->
                Stream.concat(
                    Stream.of(method.getName(), bare(method)),
                    JsonAnnotation.on(method).flatMap(it -> it.givenName().stream())))
        .toList();
  }

  private static boolean isSetterFor(Method setter, Method getter) {
    return setter.getParameterCount() == 1 && setter.getName().equals("set" + bare(getter));
  }

  private static String bare(Method getter) {
    return getter.getName().replaceFirst("^(get|is)", "");
  }

  private List<String> formerNamesOf(Property property) {
    return Property.declarations(property.field())
        .flatMap(JsonAnnotation::on)
        .filter(annotation -> codec.honours(annotation.type()))
        .flatMap(annotation -> annotation.formerNames().stream())
        .toList();
  }
}

package io.outboxee.internal.jsonb;

import io.outboxee.support.reflect.Types;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import jakarta.json.bind.JsonbException;
import jakarta.json.bind.annotation.JsonbTypeInfo;
import jakarta.json.stream.JsonGenerator;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A type whose subtypes are told apart by an alias. A sealed type without {@link JsonbTypeInfo} is
 * written as if that listed each subtype under its simple name. Only listed classes are ever read.
 */
final class SubtypeMapping implements Mapping {

  private static final String DEFAULT_KEY = "@type";

  /** Holds a subtype that is not written as an object, such as an enum. */
  private static final String VALUE = "value";

  private final Mappings mappings;
  private final Type type;
  private final Class<?> raw;
  private final ObjectMapping own;
  private final boolean isListed;
  private final String key;
  private final Map<String, Type> subtypes = new LinkedHashMap<>();
  private final Map<Class<?>, String> aliases = new HashMap<>();

  /**
   * Finds the subtypes.
   *
   * @param own the mapping for values of this very class
   */
  SubtypeMapping(Mappings mappings, Type type, ObjectMapping own) {
    this.mappings = mappings;
    this.type = type;
    this.raw = Generics.raw(type);
    this.own = own;
    Optional<JsonbTypeInfo> listing = Types.typeInfo(raw);
    this.isListed = listing.isPresent();
    this.key = listing.map(SubtypeMapping::keyOf).orElse(DEFAULT_KEY);
    Types.subtypes(raw)
        .forEach(
            (alias, subclass) -> {
              subtypes.put(alias, subclass == raw ? type : Generics.subtype(subclass, type));
              aliases.put(subclass, alias);
            });
  }

  static String keyOf(JsonbTypeInfo listing) {
    return listing.key().isEmpty() ? DEFAULT_KEY : listing.key();
  }

  /**
   * Yasson fails on some listed subtypes, such as one without fields that comes first in a list.
   */
  @Override
  public Gap gap() {
    return isAbstract() || (isListed && own.gap() != Gap.UNRELIABLE)
        ? Gap.SOMETIMES_FAILS
        : Gap.UNRELIABLE;
  }

  @Override
  public List<Part> parts() {
    List<Part> parts = new ArrayList<>(isAbstract() ? List.of() : own.parts());
    subtypes.values().forEach(subtype -> parts.add(new Part("", subtype)));
    return parts;
  }

  @Override
  public boolean needsHelp(Object value) {
    if (value.getClass() == raw) {
      return own.needsHelp(value);
    }
    return !isListed || mappings.needsHelp(value, typeOf(value));
  }

  @Override
  public void write(Object value, JsonGenerator json) {
    Type subtype = typeOf(value);
    Mapping mapping = mappings.exact(subtype);
    if (isListed || value.getClass() == raw) {
      mapping.write(value, json);
      return;
    }
    String alias = aliases.get(Generics.raw(subtype));
    if (alias == null) {
      throw new JsonbException("The sealed type does not permit " + subtype.getTypeName());
    }
    json.writeStartObject().write(key, alias);
    if (mapping instanceof ObjectMapping object) {
      object.writeMembers(value, json);
    } else {
      mappings.write(value, subtype, json.writeKey(VALUE));
    }
    json.writeEnd();
  }

  @Override
  public @Nullable Object read(JsonValue json) {
    JsonObject members = json.asJsonObject();
    Type subtype = members.containsKey(key) ? subtypes.get(members.getString(key)) : type;
    if (subtype == null) {
      throw new JsonbException("No subtype of " + raw.getName() + " has that alias");
    }
    if (subtype.equals(type)) {
      return own.read(json);
    }
    if (isListed) {
      return mappings.read(json, subtype);
    }
    return mappings.exact(subtype) instanceof ObjectMapping object
        ? object.readExactly(json)
        : mappings.read(members.getOrDefault(VALUE, JsonValue.NULL), subtype);
  }

  private Type typeOf(Object value) {
    Class<?> subclass =
        value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
    return subclass == raw ? type : subtypes.getOrDefault(aliases.get(subclass), subclass);
  }

  private boolean isAbstract() {
    return Modifier.isAbstract(raw.getModifiers());
  }
}

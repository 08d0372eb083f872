package io.outboxee.internal.jsonb;

import io.outboxee.support.reflect.Types;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import jakarta.json.bind.JsonbException;
import jakarta.json.bind.annotation.JsonbTypeInfo;
import jakarta.json.stream.JsonGenerator;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An application's class, as an object with a member for each property. */
final class ObjectMapping implements Mapping {

  private final Mappings mappings;
  private final Type type;
  private final Class<?> raw;
  private final Optional<Creator> creator;

  /** The aliases that {@link JsonbTypeInfo} gives the class, by their keys. */
  private final Map<String, String> aliases = new LinkedHashMap<>();

  private final List<Member> arguments = new ArrayList<>();
  private final List<Member> setters = new ArrayList<>();
  private final List<Member> getters = new ArrayList<>();

  /** The final fields that the class fills by itself, such as an id or the time of the event. */
  private final List<Member> selfFilled = new ArrayList<>();

  /** The getters whose values are read again. */
  private final List<Member> state = new ArrayList<>();

  /** Whether JSON-B overlooks a getter, or looks for an argument under another name. */
  private boolean hasPlainAccessors;

  private boolean hasRenamedArguments;

  ObjectMapping(Mappings mappings, Type type) {
    this.mappings = mappings;
    this.type = type;
    this.raw = Generics.raw(type);
    List<Accessors> properties = Accessors.of(raw);
    this.creator = Creator.of(raw, properties);
    List<Accessors> created = new ArrayList<>();
    creator.ifPresent(it -> addArguments(it, properties, created));
    for (Accessors property : properties) {
      add(property, created.contains(property));
    }
    getters.sort(Comparator.comparing(Member::name));
    for (Class<?> parent : Types.lineage(raw)) {
      JsonbTypeInfo listing = parent.getAnnotation(JsonbTypeInfo.class);
      Stream.ofNullable(listing)
          .flatMap(it -> Stream.of(it.value()))
          .filter(subtype -> subtype.type().isAssignableFrom(raw))
          .min(Comparator.comparing(subtype -> subtype.type() != raw))
          .ifPresent(subtype -> aliases.put(SubtypeMapping.keyOf(listing), subtype.alias()));
    }
  }

  private void addArguments(Creator creator, List<Accessors> properties, List<Accessors> created) {
    for (int i = 0; i < creator.names().size(); i++) {
      Parameter parameter = creator.executable().getParameters()[i];
      String name = creator.names().get(i);
      Accessors property =
          Accessors.find(properties, name).orElseGet(() -> new Accessors(raw, name));
      Member argument =
          new Member(mappings, type, property, creator.typeOf(i), property.forReading(parameter));
      Member alone =
          new Member(mappings, type, new Accessors(raw, name), Object.class, List.of(parameter));
      hasRenamedArguments |= !argument.name().equals(alone.name());
      arguments.add(argument);
      created.add(property);
    }
  }

  private void add(Accessors property, boolean isArgument) {
    boolean isSet = !isArgument && property.isWritable();
    if (isSet) {
      setters.add(new Member(mappings, type, property, property.setType(), property.forReading()));
    }
    boolean needsPlainAccessor =
        isArgument && !property.isReadable() && property.hasPlainAccessor();
    if (property.isReadable() || needsPlainAccessor) {
      Member getter =
          new Member(mappings, type, property, property.getType(), property.forWriting());
      getters.add(getter);
      if (isSet || isArgument || isArgumentOfThatName(getter)) {
        state.add(getter);
      } else if (property.isReadableFinalField() && !Kotlin.isObject(raw)) {
        selfFilled.add(getter);
      }
    }
    hasPlainAccessors |= needsPlainAccessor;
  }

  private boolean isArgumentOfThatName(Member getter) {
    return arguments.stream().anyMatch(argument -> argument.name().equals(getter.name()));
  }

  @Override
  public Gap gap() {
    if (creator.isEmpty()) {
      return Gap.NONE;
    }
    if (hasRenamedArguments || hasPlainAccessors || !creator.get().isKnownToJsonb()) {
      return Gap.UNRELIABLE;
    }
    if (type instanceof ParameterizedType
        || !selfFilled.isEmpty()
        || Stream.concat(arguments.stream(), setters.stream())
            .anyMatch(Member::losesTypeArguments)) {
      return Gap.UNRELIABLE;
    }
    return creator.get().isPublic() ? Gap.NONE : Gap.SOMETIMES_FAILS;
  }

  @Override
  public boolean upsetsWriter() {
    return getters.isEmpty() && !aliases.isEmpty();
  }

  @Override
  public List<Part> parts() {
    return Stream.concat(arguments.stream(), setters.stream().filter(Member::hasGetter))
        .flatMap(member -> member.part().stream())
        .toList();
  }

  @Override
  public Optional<String> obstacle() {
    String name = raw.getName();
    if (creator.isPresent()) {
      return Optional.empty();
    } else if (Modifier.isAbstract(raw.getModifiers())) {
      return Optional.of(
          "Nothing says which class to make for %s. Seal it, or list its subtypes in @JsonbTypeInfo."
              .formatted(name));
    } else if (raw.isMemberClass() && !Modifier.isStatic(raw.getModifiers())) {
      return Optional.of("%s is an inner class. Make it static.".formatted(name));
    }
    return Optional.of(
        ("%s has no constructor whose parameters are named after its fields. Compile it with"
                + " -parameters and name them so, mark one @JsonbCreator, or make it a record.")
            .formatted(name));
  }

  @Override
  public boolean needsHelp(Object value) {
    return value.getClass() == raw
        && (hasPlainAccessors || state.stream().anyMatch(getter -> getter.needsHelp(value)));
  }

  @Override
  public void write(Object value, JsonGenerator json) {
    json.writeStartObject();
    aliases.forEach(json::write);
    getters.forEach(getter -> getter.write(value, json));
    json.writeEnd();
  }

  /** Adds to an object that has been begun. */
  void writeMembers(Object value, JsonGenerator json) {
    mappings
        .writtenWithoutHelp(value, type)
        .ifPresentOrElse(
            written -> written.asJsonObject().forEach(json::write),
            () -> getters.forEach(getter -> getter.write(value, json)));
  }

  /** Reads this very class, whatever alias the JSON has. */
  @Nullable Object readExactly(JsonValue json) {
    return mappings.of(type) == this ? mappings.read(json, type) : read(json);
  }

  @Override
  public Object read(JsonValue json) {
    JsonObject members = json.asJsonObject();
    Creator known = creator.orElseThrow(() -> new JsonbException(obstacle().orElseThrow()));
    Map<Integer, @Nullable Object> given = new LinkedHashMap<>();
    for (int i = 0; i < arguments.size(); i++) {
      Member argument = arguments.get(i);
      if (argument.isIn(members)) {
        given.put(i, argument.read(members));
      }
    }
    Object object = known.create(given);
    setters.stream().filter(it -> it.isIn(members)).forEach(it -> it.set(object, members));
    selfFilled.stream().filter(it -> it.isIn(members)).forEach(it -> it.restore(object, members));
    return object;
  }
}

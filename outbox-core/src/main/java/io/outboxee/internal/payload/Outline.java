package io.outboxee.internal.payload;

import io.outboxee.support.reflect.Property;
import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names in a JSON value as a tree, with the simple values in each place. The elements of an
 * array share one node for each subtype, since a set does not keep their order.
 */
final class Outline {

  private final Map<String, Outline> below = new LinkedHashMap<>();
  private final Map<Set<String>, Outline> subtypes = new LinkedHashMap<>();
  private final Set<String> aliases;
  private final Scalars scalars = new Scalars();
  private boolean isArray;
  private boolean isDerived;
  private @Nullable Property property;
  private List<String> formerNames = List.of();

  Outline(Set<String> aliases) {
    this.aliases = aliases;
  }

  void add(JsonValue json) {
    if (json instanceof JsonObject object) {
      Outline own = this;
      Set<String> tags = aliasesAmong(object.values());
      if (!tags.isEmpty()) {
        own = subtypes.computeIfAbsent(tags, unused -> new Outline(aliases));
      }
      for (var member : object.entrySet()) {
        own.below
            .computeIfAbsent(member.getKey(), unused -> new Outline(aliases))
            .add(member.getValue());
      }
    } else if (json instanceof JsonArray array) {
      isArray = true;
      array.forEach(this::add);
    } else {
      scalars.add(json);
    }
  }

  /** Whether this place has text, numbers or truth values. */
  boolean isValue() {
    return scalars.hasValues() && below.isEmpty() && subtypes.isEmpty();
  }

  boolean isArrayOfEntries() {
    return isArray && below.keySet().equals(Set.of("key", "value"));
  }

  boolean hasSubtypes() {
    return !subtypes.isEmpty();
  }

  /** The node of the objects that have these values in their members. */
  Outline subtypeOf(Collection<JsonValue> members) {
    return subtypes.getOrDefault(aliasesAmong(members), this);
  }

  /** Finds a field under any of the standard naming strategies. */
  Optional<Outline> find(String field) {
    return entry(field)
        .or(
            () ->
                below.entrySet().stream()
                    .filter(entry -> letters(entry.getKey()).equalsIgnoreCase(letters(field)))
                    .map(Map.Entry::getValue)
                    .findFirst());
  }

  Outline findOrAdd(String field) {
    return find(field).orElseGet(() -> below.computeIfAbsent(field, it -> new Outline(aliases)));
  }

  Optional<Outline> entry(String key) {
    return Optional.ofNullable(below.get(key));
  }

  /** Notes that a member, unless a field turns out to have its name, is computed from others. */
  void markDerived(String name) {
    find(name).ifPresent(member -> member.isDerived = true);
  }

  void standsFor(Property property, List<String> formerNames) {
    this.property = property;
    this.formerNames = formerNames;
  }

  /** Notes the class of a simple value that was read into this place. */
  void holds(Class<?> type) {
    scalars.heldAs(type);
  }

  /** The path of a place whose field could not hold a value that the other JSON has there. */
  Optional<String> misfitIn(Outline given) {
    boolean primitive = property != null && property.field().getType().isPrimitive();
    if (!scalars.canHold(given.scalars, primitive)
        || (given.isArray && !isArray && scalars.isPlain())) {
      return Optional.of("");
    }
    for (var entry : below.entrySet()) {
      Outline member = entry.getValue();
      // The name of any other member may be the key of a map, which is a value.
      String step = member.property == null ? "[]" : "." + member.property.name();
      Optional<String> path = given.counterpartOf(entry.getKey(), member).flatMap(member::misfitIn);
      if (path.isPresent()) {
        return Optional.of(step + path.get());
      }
    }
    return firstInSubtypes(given, Outline::misfitIn);
  }

  /** Whether a field, at any depth, was left empty although the other JSON has a value for it. */
  boolean hasUnfilled(Outline given) {
    if (property != null && isBlank() && !given.isBlank()) {
      return true;
    }
    return below.entrySet().stream()
            .anyMatch(
                entry ->
                    given
                        .counterpartOf(entry.getKey(), entry.getValue())
                        .filter(entry.getValue()::hasUnfilled)
                        .isPresent())
        || subtypes.entrySet().stream()
            .anyMatch(
                it -> it.getValue().hasUnfilled(given.subtypes.getOrDefault(it.getKey(), given)));
  }

  private boolean isBlank() {
    return scalars.areDefaults() && below.isEmpty() && subtypes.isEmpty();
  }

  /** A name in this JSON that the class, whose outline is the other, does not know. */
  Optional<String> firstUnknownTo(Outline known) {
    for (var entry : below.entrySet()) {
      String name = entry.getKey();
      Optional<Outline> match = known.inAnySubtype(name).or(() -> known.formerlyCalled(name));
      Optional<String> unknown =
          match.isEmpty() ? Optional.of(name) : entry.getValue().firstUnknownTo(match.get());
      if (unknown.isPresent()) {
        return unknown;
      }
    }
    return firstInSubtypes(known, Outline::firstUnknownTo);
  }

  /** A field of this class that the other JSON lacks. */
  Optional<String> firstLackingIn(Outline given, boolean mayOmitOptional) {
    for (var entry : below.entrySet()) {
      Outline member = entry.getValue();
      if (member.isDerived && member.property == null) {
        continue;
      }
      Optional<Outline> match = given.counterpartOf(entry.getKey(), member);
      boolean mayLack = mayOmitOptional && member.property != null && member.property.isOptional();
      Optional<String> lacking =
          match.isPresent()
              ? member.firstLackingIn(match.get(), mayOmitOptional)
              : Optional.of(entry.getKey()).filter(name -> !mayLack);
      if (lacking.isPresent()) {
        return lacking;
      }
    }
    return firstInSubtypes(given, (own, other) -> own.firstLackingIn(other, mayOmitOptional));
  }

  private Optional<String> firstInSubtypes(
      Outline other, BiFunction<Outline, Outline, Optional<String>> search) {
    return subtypes.entrySet().stream()
        .flatMap(
            entry ->
                search
                    .apply(entry.getValue(), other.subtypes.getOrDefault(entry.getKey(), other))
                    .stream())
        .findFirst();
  }

  private Optional<Outline> counterpartOf(String name, Outline member) {
    return Stream.concat(Stream.of(name), member.formerNames.stream())
        .flatMap(each -> inAnySubtype(each).stream())
        .findFirst();
  }

  private Optional<Outline> formerlyCalled(String name) {
    return below.values().stream().filter(member -> member.formerNames.contains(name)).findFirst();
  }

  /** For an object that was written without the alias that it has now. */
  private Optional<Outline> inAnySubtype(String name) {
    return entry(name)
        .or(
            () ->
                subtypes.values().stream().flatMap(each -> each.entry(name).stream()).findFirst());
  }

  private Set<String> aliasesAmong(Collection<JsonValue> members) {
    return aliases.isEmpty()
        ? Set.of()
        : members.stream()
            .flatMap(
                it -> it instanceof JsonString text ? Stream.of(text.getString()) : Stream.of())
            .filter(aliases::contains)
            .collect(Collectors.toSet());
  }

  private static String letters(String name) {
    return name.replace("_", "").replace("-", "").replace(" ", "");
  }
}

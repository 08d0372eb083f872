package io.outboxee.internal.event;

import io.outboxee.internal.payload.EventClass;
import io.outboxee.spi.Kind;
import io.outboxee.spi.KnownType;
import io.outboxee.support.Limits;
import io.outboxee.support.reflect.Types;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.stream.Stream;

/** The application's event classes, by their stored names. Safe on any thread. */
public final class Catalog {

  private final Map<String, Class<?>> byName = new ConcurrentHashMap<>();
  private final Map<Class<?>, EventClass> published = new ConcurrentHashMap<>();
  private final Set<ClassLoader> loaders = new CopyOnWriteArraySet<>();

  /** Adds a place to look for classes that are known only by an event's class name. */
  public void search(ClassLoader loader) {
    loaders.add(loader);
  }

  /**
   * Adds a type and the subtypes that it permits.
   *
   * @throws IllegalArgumentException if a name is taken or not allowed, or the class is no event
   */
  public void add(Class<?> type) {
    claimAll(type);
    if (isOnlyExtended(type)) {
      Types.topic(type);
    } else {
      describe(type);
    }
  }

  EventClass describe(Class<?> type) {
    EventClass known = published.get(type);
    if (known == null) {
      known = EventClass.of(type);
      claimNames(type);
      published.put(type, known);
    }
    return known;
  }

  /** The class of this stored name, for an event that arrives as JSON. */
  EventClass describe(String name) {
    return describe(
        named(Limits.name("The type", name))
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "No event class has the name '%1$s'. Add one with @EventType(name = \"%1$s\")."
                            .formatted(name))));
  }

  /** The classes that have been added, by name, but for those that serve as superclasses. */
  List<Class<?>> classes() {
    Set<Class<?>> parents = new HashSet<>();
    byName.values().forEach(type -> parents.add(type.getSuperclass()));
    return byName.values().stream()
        .filter(type -> !isOnlyExtended(type) && !parents.contains(type))
        .filter(
            type ->
                !Arrays.stream(type.getDeclaredConstructors())
                    .allMatch(constructor -> Modifier.isProtected(constructor.getModifiers())))
        .distinct()
        .sorted(Comparator.comparing(Class::getName))
        .toList();
  }

  /** The stored names of a type that has been added, and of its subtypes that have. */
  List<String> namesUnder(Class<?> type) {
    return byName.entrySet().stream()
        .filter(entry -> type.isAssignableFrom(entry.getValue()))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** The classes that have been added or published. */
  List<KnownType> known() {
    return published.values().stream()
        .map(each -> new KnownType(each.kind(), each.topic()))
        .toList();
  }

  /** The class that was added under this stored name, unless it can have no instances. */
  public Optional<Class<?>> named(String name) {
    return Optional.<Class<?>>ofNullable(byName.get(name))
        .filter(type -> !Modifier.isAbstract(type.getModifiers()));
  }

  /** The class of an event, if this version has one that is a subtype of the observed type. */
  Optional<Class<?>> resolve(Kind kind, Class<?> observed) {
    return Stream.concat(
            Stream.ofNullable(byName.get(kind.name())),
            loaders.stream().flatMap(loader -> Types.find(kind.className(), loader).stream()))
        .filter(observed::isAssignableFrom)
        .findFirst();
  }

  private static boolean isOnlyExtended(Class<?> type) {
    return Modifier.isAbstract(type.getModifiers())
        || (type.getTypeParameters().length > 0 && !Modifier.isFinal(type.getModifiers()));
  }

  private void claimAll(Class<?> type) {
    claimNames(type);
    if (type.isSealed() && !type.isEnum()) {
      Arrays.stream(type.getPermittedSubclasses()).forEach(this::claimAll);
    }
  }

  private void claimNames(Class<?> type) {
    search(type.getClassLoader());
    for (String name : Types.names(type)) {
      Class<?> other = byName.putIfAbsent(name, type);
      if (other != null && other != type) {
        throw new IllegalArgumentException(
            "%s and %s both have the stored name '%s'. Change the @EventType of one."
                .formatted(other.getName(), type.getName(), name));
      }
    }
  }
}

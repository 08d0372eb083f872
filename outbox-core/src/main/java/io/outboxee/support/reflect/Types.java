package io.outboxee.support.reflect;

import io.outboxee.EventType;
import io.outboxee.support.Limits;
import jakarta.json.bind.annotation.JsonbTypeInfo;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Questions about classes. None of them initialises one. */
public final class Types {

  private Types() {}

  /** Whether the class or one of its supertypes has {@link EventType}. */
  public static boolean isMarked(Class<?> type) {
    return lineage(type).stream().anyMatch(each -> each.isAnnotationPresent(EventType.class));
  }

  /** The class of this name, if the loader has one. */
  public static Optional<Class<?>> find(String name, @Nullable ClassLoader loader) {
    try {
      return Optional.of(Class.forName(name, false, loader));
    } catch (ClassNotFoundException | LinkageError absent) {
      return Optional.empty();
    }
  }

  /** Whether the loader finds this very class under its name. */
  public static boolean sees(@Nullable ClassLoader loader, Class<?> type) {
    return find(type.getName(), loader).equals(Optional.of(type));
  }

  /** Whether the type belongs to Java or Jakarta EE, and not to the application. */
  public static boolean isPlatform(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null
        || loader.equals(ClassLoader.getPlatformClassLoader())
        || type.isArray()
        || type.getName().startsWith("jakarta.");
  }

  public static boolean isEntity(Class<?> type) {
    return lineage(type).stream().anyMatch(each -> has(each, "jakarta.persistence.Entity"));
  }

  /** Looks for an annotation by name, so that its API need not be present. */
  public static boolean has(AnnotatedElement element, String annotation) {
    return Arrays.stream(element.getAnnotations())
        .map(Annotation::annotationType)
        .anyMatch(type -> type.getName().equals(annotation));
  }

  /** The type and its supertypes, nearest first, without those of the platform. */
  public static List<Class<?>> lineage(Class<?> type) {
    List<Class<?>> lineage = new ArrayList<>(List.of(type));
    for (int i = 0; i < lineage.size(); i++) {
      Class<?> next = lineage.get(i);
      Stream.concat(Stream.ofNullable(next.getSuperclass()), Arrays.stream(next.getInterfaces()))
          .filter(parent -> !lineage.contains(parent))
          .forEach(lineage::add);
    }
    lineage.removeIf(Types::isPlatform);
    return lineage;
  }

  /**
   * The subtypes that JSON-B tells apart in a field of this type, by alias: those that its {@link
   * JsonbTypeInfo} lists, or else those that a sealed type permits, at any depth.
   */
  public static Map<String, Class<?>> subtypes(Class<?> type) {
    Map<String, Class<?>> subtypes = new LinkedHashMap<>();
    Optional<JsonbTypeInfo> listing = typeInfo(type);
    if (listing.isEmpty()) {
      permitted(type)
          .distinct()
          .collect(Collectors.groupingBy(Class::getSimpleName, TreeMap::new, Collectors.toList()))
          .forEach(
              (name, namesakes) ->
                  namesakes.forEach(
                      each -> subtypes.put(namesakes.size() == 1 ? name : each.getName(), each)));
    } else if (type.isAnnotationPresent(JsonbTypeInfo.class)
        || Modifier.isAbstract(type.getModifiers())) {
      Stream.of(listing.get().value())
          .filter(subtype -> type.isAssignableFrom(subtype.type()))
          .forEach(subtype -> subtypes.put(subtype.alias(), subtype.type()));
    }
    return subtypes;
  }

  /** The annotation of the type, or of its nearest supertype that has one. */
  public static Optional<JsonbTypeInfo> typeInfo(Class<?> type) {
    return lineage(type).stream()
        .flatMap(each -> Stream.ofNullable(each.getAnnotation(JsonbTypeInfo.class)))
        .findFirst();
  }

  private static Stream<Class<?>> permitted(Class<?> type) {
    if (!type.isSealed() || type.isEnum() || isPlatform(type)) {
      return Stream.of();
    }
    return Stream.of(type.getPermittedSubclasses())
        .flatMap(each -> Stream.concat(Stream.of(each), permitted(each)))
        .filter(each -> each.isEnum() || !Modifier.isAbstract(each.getModifiers()));
  }

  /** The stored name of the type, then its former ones. */
  public static List<String> names(Class<?> type) {
    EventType mark = type.getAnnotation(EventType.class);
    String name = mark == null || mark.name().isEmpty() ? type.getName() : mark.name();
    return Stream.concat(Stream.of(name), mark == null ? Stream.of() : Stream.of(mark.formerly()))
        .map(each -> Limits.name("A stored name of " + type.getName(), each))
        .toList();
  }

  /** The topic that the type or its nearest supertype names, or else its simple name. */
  public static String topic(Class<?> type) {
    return Limits.name(
        "The topic of " + type.getName(),
        lineage(type).stream()
            .flatMap(each -> Stream.ofNullable(each.getAnnotation(EventType.class)))
            .map(EventType::topic)
            .filter(topic -> !topic.isEmpty())
            .findFirst()
            .orElse(type.getSimpleName()));
  }
}

package io.outboxee.cdi.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.outboxee.Durable;
import io.outboxee.EventKey;
import io.outboxee.EventType;
import io.outboxee.Outbox;
import io.outboxee.support.reflect.Types;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.context.NormalScope;
import jakarta.enterprise.inject.Vetoed;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds jars and consumers that are where CDI cannot use them, and would fail in silence. */
final class Placement {

  private static final String REMEDY =
      " In an EAR, put outbox-core, outbox-cdi and outbox-jpa in lib/ and nowhere else.";

  private static final Map<String, String> WEB_JARS =
      Map.of(
          "io.outboxee.sse.internal.",
          "outbox-sse-jaxrs",
          "io.outboxee.admin.internal.",
          "outbox-admin");

  private final Archives archives = new Archives();
  private final Set<Class<?>> types = ConcurrentHashMap.newKeySet();
  private final Set<Class<?>> observersAndEvents = ConcurrentHashMap.newKeySet();
  private final Map<String, Class<?>> webLibraries = new ConcurrentHashMap<>();

  /** The mistake, if CDI has not seen some of these consumers. Their events would pass them by. */
  Optional<String> unseenAmong(Collection<Class<?>> consumers) {
    List<String> unseen =
        consumers.stream().filter(this::isUnseen).map(Class::getName).sorted().distinct().toList();
    return unseen.isEmpty()
        ? Optional.empty()
        : Optional.of(
            String.join(" and ", unseen)
                + " has @Durable methods but is no CDI bean, so they would never run. Add"
                + " @ApplicationScoped, or @Vetoed if that is meant.");
  }

  /** A subclass that CDI has seen inherits the methods. */
  private boolean isUnseen(Class<?> type) {
    return !Modifier.isAbstract(type.getModifiers())
        && Stream.of(type, type.getPackage()).noneMatch(it -> it.isAnnotationPresent(Vetoed.class))
        && Stream.of(type.getAnnotations()).noneMatch(Placement::definesBean)
        && types.stream().noneMatch(type::isAssignableFrom);
  }

  /** A class that has such an annotation and was not seen has been excluded on purpose. */
  private static boolean definesBean(Annotation annotation) {
    return annotation.annotationType().isAnnotationPresent(NormalScope.class)
        || annotation instanceof Dependent;
  }

  void noteType(Class<?> type) {
    WEB_JARS.forEach(
        (prefix, jar) -> {
          if (type.getName().startsWith(prefix)) {
            webLibraries.put(jar, type);
          }
        });
    types.add(type);
    archives.note(type);
  }

  void noteObserver(Class<?> beanClass, Type observed) {
    observersAndEvents.add(beanClass);
    if (observed instanceof Class<?> event) {
      observersAndEvents.add(event);
    }
  }

  void check(Modules modules, Consumer<String> problems) {
    unseenAmong(archives.consumers(modules.application().loaders())).ifPresent(problems);
    for (Class<?> type : observersAndEvents) {
      if (!Types.sees(type.getClassLoader(), Outbox.class) && hasOurAnnotations(type)) {
        problems.accept(
            type.getName() + " is in a module that has no outbox-cdi, or its own copy." + REMEDY);
      }
    }
    webLibraries.forEach(
        (jar, type) -> {
          if (!modules.isOutermost(type)) {
            problems.accept(
                jar
                    + " is outside the WAR. Move it to WEB-INF/lib. If it came in outbox-all, take"
                    + " the separate jars, since that one suits only a plain WAR."
                    + REMEDY);
          }
        });
  }

  /** Reflection cannot tell: it leaves out an annotation whose class is missing. */
  private static boolean hasOurAnnotations(Class<?> type) {
    String file = "/" + type.getName().replace('.', '/') + ".class";
    try (InputStream in = type.getResourceAsStream(file)) {
      String constants = in == null ? "" : new String(in.readAllBytes(), ISO_8859_1);
      return Stream.of(Durable.class, EventType.class, EventKey.class)
          .anyMatch(annotation -> constants.contains(annotation.descriptorString()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

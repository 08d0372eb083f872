package io.outboxee.cdi.internal;

import io.outboxee.Outbox;
import io.outboxee.spi.Application;
import io.outboxee.support.reflect.Types;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The application's modules, told apart by the class loaders of their discovered types. */
final class Modules {

  private final Map<ClassLoader, Class<?>> typeByLoader = new ConcurrentHashMap<>();
  private final Set<Class<?>> startupObservers = ConcurrentHashMap.newKeySet();

  void note(Class<?> type) {
    if (type.getClassLoader() != null) {
      // The library's own class stands for a module only if nothing else does.
      typeByLoader.merge(
          type.getClassLoader(), type, (first, next) -> first == AsyncGuard.class ? next : first);
    }
  }

  void noteStartup(Class<?> beanClass) {
    startupObservers.add(beanClass);
  }

  Application application() {
    return new Application(typeByLoader.keySet().stream().filter(Modules::isOurs).toList());
  }

  /**
   * A class of each module that must have started before consumers run: those with a Startup
   * observer, and the outermost ones, such as the WARs of an EAR.
   */
  Set<Class<?>> toAwait() {
    return Stream.concat(
            startupObservers.stream(), typeByLoader.values().stream().filter(this::isOutermost))
        .filter(type -> isOurs(type.getClassLoader()))
        .collect(Collectors.toSet());
  }

  /** Whether no other module sees the module of this class without being seen by it. */
  boolean isOutermost(Class<?> type) {
    return typeByLoader.values().stream().noneMatch(other -> surrounds(other, type));
  }

  private static boolean surrounds(Class<?> outer, Class<?> inner) {
    return Types.sees(outer.getClassLoader(), inner) && !Types.sees(inner.getClassLoader(), outer);
  }

  private static boolean isOurs(ClassLoader loader) {
    return Types.sees(loader, Outbox.class);
  }
}

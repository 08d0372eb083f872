package io.outboxee.internal.cdi;

import io.outboxee.Outbox;
import io.outboxee.internal.event.Types;
import io.outboxee.spi.Application;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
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
    List<Class<?>> all =
        typeByLoader.values().stream().filter(type -> isOurs(type.getClassLoader())).toList();
    return Stream.concat(
            startupObservers.stream().filter(type -> isOurs(type.getClassLoader())),
            all.stream().filter(type -> all.stream().noneMatch(other -> surrounds(other, type))))
        .collect(Collectors.toSet());
  }

  void check(Consumer<String> problems) {
    typeByLoader.forEach(
        (loader, type) -> {
          if (!isOurs(loader) && Types.find(Outbox.class.getName(), loader).isPresent()) {
            problems.accept(
                ("The module of %s has its own copy of outbox-cdi. In an EAR, put outbox-cdi and"
                        + " outbox-jpa in lib/ and nowhere else.")
                    .formatted(type.getName()));
          }
        });
  }

  private static boolean surrounds(Class<?> outer, Class<?> inner) {
    return Types.sees(outer.getClassLoader(), inner) && !Types.sees(inner.getClassLoader(), outer);
  }

  private static boolean isOurs(ClassLoader loader) {
    return Types.sees(loader, Outbox.class);
  }
}

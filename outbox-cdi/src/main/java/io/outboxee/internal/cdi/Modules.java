package io.outboxee.internal.cdi;

import io.outboxee.Outbox;
import io.outboxee.internal.event.Types;
import io.outboxee.spi.Application;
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
      typeByLoader.putIfAbsent(type.getClassLoader(), type);
    }
  }

  void noteStartup(Class<?> beanClass) {
    startupObservers.add(beanClass);
  }

  Application application() {
    return new Application(typeByLoader.keySet().stream().filter(Modules::isOurs).toList());
  }

  /** Classes that between them are in every module that must have started before consumers run. */
  Set<Class<?>> representatives() {
    return Stream.concat(typeByLoader.values().stream(), startupObservers.stream())
        .filter(type -> isOurs(type.getClassLoader()))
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

  private static boolean isOurs(ClassLoader loader) {
    return Types.sees(loader, Outbox.class);
  }
}

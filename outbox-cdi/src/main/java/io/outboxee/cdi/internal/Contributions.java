package io.outboxee.cdi.internal;

import io.outboxee.ContextPropagator;
import io.outboxee.PayloadCodec;
import io.outboxee.PublishValidator;
import io.outboxee.spi.Plugin;
import io.outboxee.spi.store.Store;
import jakarta.annotation.Priority;
import jakarta.enterprise.inject.AmbiguousResolutionException;
import jakarta.enterprise.inject.Default;
import jakarta.enterprise.inject.spi.Annotated;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.interceptor.Interceptor;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbConfig;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The beans that the library uses, from every module. Injection would not do: in an EAR, a library
 * sees no bean of a WAR.
 */
final class Contributions {

  private static final List<Class<?>> SINGLE =
      List.of(Store.class, PayloadCodec.class, Jsonb.class, JsonbConfig.class);
  private static final List<Class<?>> MANY =
      List.of(ContextPropagator.class, PublishValidator.class, Plugin.class);

  private final Map<Bean<?>, Integer> priorities = new ConcurrentHashMap<>();

  void note(Bean<?> bean, @Nullable Annotated annotated) {
    if (Stream.concat(SINGLE.stream(), MANY.stream()).anyMatch(bean.getTypes()::contains)) {
      Priority priority = annotated == null ? null : annotated.getAnnotation(Priority.class);
      priorities.put(bean, priority == null ? Interceptor.Priority.APPLICATION : priority.value());
    }
  }

  void check(BeanManager manager, Consumer<String> problems) {
    if (defaults(Store.class).isEmpty()) {
      problems.accept(
          "There is no store. Add outbox-jpa; in an EAR it goes in lib/, beside outbox-cdi.");
    }
    for (Class<?> type : SINGLE) {
      try {
        manager.resolve(defaults(type));
      } catch (AmbiguousResolutionException e) {
        problems.accept(
            "Several beans are a %s: %s. Give all but one a qualifier."
                .formatted(type.getSimpleName(), defaults(type)));
      }
    }
  }

  /** The bean of a type that has no qualifier. */
  <T> Optional<T> one(Class<T> type, BeanManager manager) {
    return Optional.<Bean<?>>ofNullable(manager.resolve(defaults(type)))
        .map(bean -> reference(bean, type, manager));
  }

  /** All beans of a type, by {@code @Priority} and then by class name. */
  <T> List<T> all(Class<T> type, BeanManager manager) {
    return priorities.entrySet().stream()
        .filter(entry -> entry.getKey().getTypes().contains(type))
        .sorted(
            Map.Entry.<Bean<?>, Integer>comparingByValue()
                .thenComparing(entry -> entry.getKey().getBeanClass().getName()))
        .map(entry -> reference(entry.getKey(), type, manager))
        .toList();
  }

  static <T> T reference(Bean<?> bean, Class<T> type, BeanManager manager) {
    return type.cast(manager.getReference(bean, type, manager.createCreationalContext(bean)));
  }

  private Set<Bean<?>> defaults(Class<?> type) {
    return priorities.keySet().stream()
        .filter(bean -> bean.getTypes().contains(type))
        .filter(bean -> bean.getQualifiers().contains(Default.Literal.INSTANCE))
        .collect(Collectors.toSet());
  }
}

package io.outboxee.internal.cdi;

import io.outboxee.Durable;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.context.NormalScope;
import jakarta.enterprise.inject.Vetoed;
import jakarta.enterprise.inject.spi.CDI;
import jakarta.enterprise.inject.spi.DeploymentException;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.annotation.HandlesTypes;
import java.lang.annotation.Annotation;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Fails a WAR that has a consumer in a class that CDI never looked at, as happens to one without a
 * scope. Its events would otherwise pass in silence. Only the web container scans such classes.
 */
@HandlesTypes(Durable.class)
public class UnseenConsumers implements ServletContainerInitializer {

  @Override
  public void onStartup(@Nullable Set<Class<?>> classes, ServletContext context) {
    if (classes == null) {
      return;
    }
    List<String> unseen =
        classes.stream().filter(UnseenConsumers::isUnseen).map(Class::getName).sorted().toList();
    if (!unseen.isEmpty()) {
      // Liberty would only log what an initializer throws.
      context.addListener(new Refusal(unseen));
    }
  }

  private static boolean isUnseen(Class<?> type) {
    return !Modifier.isAbstract(type.getModifiers())
        && Stream.of(type, type.getPackage()).noneMatch(it -> it.isAnnotationPresent(Vetoed.class))
        && Stream.of(type.getAnnotations()).noneMatch(UnseenConsumers::definesBean)
        && !CDI.current().getBeanManager().getExtension(OutboxExtension.class).hasSeen(type);
  }

  /** A class that has such an annotation and was not seen has been excluded on purpose. */
  private static boolean definesBean(Annotation annotation) {
    return annotation.annotationType().isAnnotationPresent(NormalScope.class)
        || annotation instanceof Dependent;
  }

  private record Refusal(List<String> classes) implements ServletContextListener {

    @Override
    public void contextInitialized(ServletContextEvent event) {
      throw new DeploymentException(
          ("Outbox EE cannot deploy this application: %s has @Durable methods but is no CDI bean, so"
                  + " they would never run. Add @ApplicationScoped, or @Vetoed if that is meant.")
              .formatted(String.join(" and ", classes)));
    }
  }
}

package io.outboxee.cdi.internal;

import io.outboxee.Durable;
import jakarta.enterprise.inject.spi.CDI;
import jakarta.enterprise.inject.spi.DeploymentException;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.annotation.HandlesTypes;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Fails a WAR that has a consumer in a class that CDI never looked at, as happens to one without a
 * scope. The web container finds such classes even in a jar that has no bean.
 */
@HandlesTypes(Durable.class)
public class UnseenConsumers implements ServletContainerInitializer {

  @Override
  public void onStartup(@Nullable Set<Class<?>> classes, ServletContext context) {
    if (classes != null) {
      // Liberty would only log what an initializer throws.
      CDI.current()
          .getBeanManager()
          .getExtension(OutboxExtension.class)
          .unseenAmong(classes)
          .ifPresent(mistake -> context.addListener(new Refusal(mistake)));
    }
  }

  private record Refusal(String mistake) implements ServletContextListener {

    @Override
    public void contextInitialized(ServletContextEvent event) {
      throw new DeploymentException("Outbox EE cannot deploy this application: " + mistake);
    }
  }
}

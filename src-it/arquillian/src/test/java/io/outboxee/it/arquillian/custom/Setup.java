package io.outboxee.it.arquillian.custom;

import io.outboxee.OutboxAdmin;
import jakarta.enterprise.concurrent.ManagedExecutorDefinition;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Startup;
import jakarta.enterprise.inject.Produces;
import jakarta.json.bind.JsonbConfig;
import jakarta.json.bind.config.PropertyNamingStrategy;

@ApplicationScoped
@ManagedExecutorDefinition(name = "java:app/concurrent/outbox", maxAsync = 4)
public class Setup {

  void migrate(@Observes Startup startup, OutboxAdmin admin) {
    admin.migrate();
  }

  @Produces
  JsonbConfig snakeCase() {
    return new JsonbConfig()
        .withPropertyNamingStrategy(PropertyNamingStrategy.LOWER_CASE_WITH_UNDERSCORES);
  }
}

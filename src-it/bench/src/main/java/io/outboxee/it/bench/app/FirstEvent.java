package io.outboxee.it.bench.app;

import io.outboxee.Outbox;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Startup;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;

/** Publishes run 0 as the application starts. Its delay holds all of the library's own start. */
@ApplicationScoped
public class FirstEvent {

  @Inject Outbox outbox;

  @Transactional
  void publish(@Observes Startup startup) {
    outbox.publish(new Sale("start", 0, 0, System.nanoTime(), ""));
  }
}

package io.outboxee.it.arquillian.web;

import io.outboxee.Outbox;
import io.outboxee.it.arquillian.lib.Notice;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Startup;
import jakarta.transaction.Transactional;

/** Publishes while the application starts, an event whose class only the WAR has. */
@ApplicationScoped
public class Greeter {

  public record Greeting(String ref) implements Notice {}

  @Transactional
  public void greet(@Observes Startup startup, Outbox outbox) {
    outbox.publish(new Greeting("observer"));
  }
}

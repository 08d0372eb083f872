package io.outboxee.it.arquillian.ejb;

import io.outboxee.Outbox;
import io.outboxee.it.arquillian.lib.Notice;
import jakarta.annotation.PostConstruct;
import jakarta.ejb.Singleton;
import jakarta.ejb.Startup;
import jakarta.inject.Inject;

/** Publishes while the application starts. */
@Singleton
@Startup
public class Opening {

  public record Opened(String ref) implements Notice {}

  @Inject Outbox outbox;

  @PostConstruct
  void open() {
    outbox.publish(new Opened("singleton"));
  }
}

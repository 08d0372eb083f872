package io.outboxee.it.arquillian.web;

import io.outboxee.Outbox;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;

/** Publishes for any thread that calls it. */
@ApplicationScoped
public class Counter {

  @Inject Outbox outbox;

  @Transactional
  public void publish(Object event) {
    outbox.publish(event);
  }
}

package io.outboxee.it.arquillian.scopeless;

import io.outboxee.Durable;
import io.outboxee.it.arquillian.lib.OrderPlaced;
import jakarta.enterprise.event.Observes;

/** A consumer whose class lacks a scope. */
public class Forgotten {

  @Durable("forgotten")
  void consume(@Observes OrderPlaced event) {}
}

package io.outboxee.it.arquillian.scopeless;

import io.outboxee.Durable;
import io.outboxee.it.arquillian.lib.Notice;
import jakarta.enterprise.event.Observes;

/** A second consumer without a scope, for another module. */
public class Overlooked {

  @Durable("overlooked")
  void take(@Observes Notice notice) {}
}

package io.outboxee.it.arquillian.custom;

import io.outboxee.Durable;
import io.outboxee.it.arquillian.lib.OrderPlaced;
import io.outboxee.it.arquillian.lib.Seen;
import jakarta.ejb.Singleton;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Startup;

@Singleton
public class Auditor {

  /** So that the library has more than one module to wait for. */
  public static void started(@Observes Startup startup) {}

  @Durable("audit")
  public void audit(@Observes OrderPlaced order, Seen seen) {
    seen.add("thread", order.orderId(), Thread.currentThread().getName());
    seen.add("audit", order.orderId(), order);
  }
}

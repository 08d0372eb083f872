package io.outboxee.it.faults.app.parts;

import io.outboxee.Delivery;
import io.outboxee.Durable;
import io.outboxee.EventKey;
import io.outboxee.it.faults.app.Order;
import io.outboxee.it.faults.app.Outside;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;

/** The first version of an application that changes. */
@ApplicationScoped
public class First {
  @Inject Outside outside;

  /** Stored under its class name. */
  public record Shipped(long id, @EventKey String key) {
    public static Shipped of(Order order) {
      return new Shipped(order.id(), order.key());
    }
  }

  @Durable(Versions.SHIP)
  void ship(@Observes Shipped event, Delivery delivery) {
    outside.record(Versions.SHIP, event.id(), delivery);
  }

  @Durable(Versions.INVOICE)
  void invoice(@Observes Shipped event, Delivery delivery) {
    outside.record(Versions.INVOICE, event.id(), delivery);
  }
}

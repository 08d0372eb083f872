package io.outboxee.it.faults.app.parts;

import io.outboxee.Delivery;
import io.outboxee.Durable;
import io.outboxee.EventKey;
import io.outboxee.EventType;
import io.outboxee.it.faults.app.Order;
import io.outboxee.it.faults.app.Outside;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;

/** {@link First} with one more field in its event. */
@ApplicationScoped
public class Widened {
  @Inject Outside outside;

  @EventType(name = Versions.SHIPPED)
  public record Shipped(long id, @EventKey String key, String note) {
    public static Shipped of(Order order) {
      return new Shipped(order.id(), order.key(), "Fragile");
    }
  }

  @Durable(Versions.SHIP)
  void ship(@Observes Shipped event, Delivery delivery) {
    outside.record(Versions.SHIP, event.id(), delivery);
  }
}

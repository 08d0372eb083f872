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

/** {@link First} with a new name for the event, the methods and one consumer, and the old names. */
@ApplicationScoped
public class Renamed {
  @Inject Outside outside;

  @EventType(name = "lab.dispatched", formerly = Versions.SHIPPED)
  public record Dispatched(long id, @EventKey String key) {
    public static Dispatched of(Order order) {
      return new Dispatched(order.id(), order.key());
    }
  }

  @Durable(Versions.SHIP)
  void dispatch(@Observes Dispatched event, Delivery delivery) {
    outside.record(Versions.SHIP, event.id(), delivery);
  }

  @Durable(value = "bill", formerly = Versions.INVOICE)
  void bill(@Observes Dispatched event, Delivery delivery) {
    outside.record(Versions.INVOICE, event.id(), delivery);
  }
}

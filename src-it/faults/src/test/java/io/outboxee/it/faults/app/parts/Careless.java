package io.outboxee.it.faults.app.parts;

import io.outboxee.Delivery;
import io.outboxee.Durable;
import io.outboxee.EventKey;
import io.outboxee.it.faults.app.Outside;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;

/** Like {@link Renamed}, but it forgets the old names. */
@ApplicationScoped
public class Careless {
  @Inject Outside outside;

  public record Sent(long id, @EventKey String key) {}

  @Durable(Versions.SHIP)
  void send(@Observes Sent event, Delivery delivery) {
    outside.record(Versions.SHIP, event.id(), delivery);
  }

  @Durable("bill")
  void bill(@Observes Sent event, Delivery delivery) {
    outside.record(Versions.INVOICE, event.id(), delivery);
  }
}

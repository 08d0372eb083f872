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

/** What the old and the new version of a rolling deployment share. */
@ApplicationScoped
public class Post {
  @Inject Outside outside;

  @EventType(name = "lab.parcel")
  public interface Parcel {
    long id();
  }

  public record Letter(long id, @EventKey String key) implements Parcel {
    public static Letter of(Order order) {
      return new Letter(order.id(), order.key());
    }
  }

  @Durable(Versions.SHIP)
  void ship(@Observes Parcel parcel, Delivery delivery) {
    outside.record(Versions.SHIP, parcel.id(), delivery);
  }
}

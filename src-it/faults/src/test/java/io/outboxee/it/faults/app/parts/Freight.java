package io.outboxee.it.faults.app.parts;

import io.outboxee.Delivery;
import io.outboxee.Durable;
import io.outboxee.EventKey;
import io.outboxee.it.faults.app.Order;
import io.outboxee.it.faults.app.Outside;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;

/** The subtype and the consumer that only the new version adds to {@link Post}. */
@ApplicationScoped
public class Freight {
  @Inject Outside outside;

  public record Crate(long id, @EventKey String key) implements Post.Parcel {
    public static Crate of(Order order) {
      return new Crate(order.id(), order.key());
    }
  }

  @Durable(Versions.CUSTOMS)
  void clear(@Observes Post.Parcel parcel, Delivery delivery) {
    outside.record(Versions.CUSTOMS, parcel.id(), delivery);
  }
}

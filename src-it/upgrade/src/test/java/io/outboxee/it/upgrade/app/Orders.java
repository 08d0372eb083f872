package io.outboxee.it.upgrade.app;

import io.outboxee.EventType;
import io.outboxee.Outbox;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.List;

/** Runs business transactions. */
@Path("orders")
@ApplicationScoped
public class Orders {
  @Inject Outbox outbox;
  @Inject Effects effects;

  /** Publishes in one transaction, with a row for each event that says what consumers must get. */
  @POST
  @Transactional(rollbackOn = Exception.class)
  public void place(List<Order> orders) throws Exception {
    for (Order order : orders) {
      String id = outbox.publish(order.envelope());
      ShopEvent event = order.shape().of(order.number());
      effects.write(
          Effect.PUBLISHER,
          0,
          new Effect.Content(
              order.number(),
              id,
              storedName(event),
              order.topic(),
              order.key() == null ? ownKey(event) : order.key(),
              order.headers(),
              event.toString()));
    }
  }

  private static String storedName(ShopEvent event) {
    EventType type = event.getClass().getAnnotation(EventType.class);
    return type == null ? event.getClass().getName() : type.name();
  }

  private static String ownKey(ShopEvent event) {
    if (event instanceof ShopEvent.Values values) {
      return values.day().name();
    }
    return event instanceof ShopEvent.Nested nested ? nested.customer().toString() : null;
  }
}

package io.outboxee.it.arquillian.ejb;

import io.outboxee.Delivery;
import io.outboxee.Durable;
import io.outboxee.it.arquillian.lib.Notice;
import io.outboxee.it.arquillian.lib.OrderPlaced;
import io.outboxee.it.arquillian.lib.Seen;
import jakarta.annotation.Resource;
import jakarta.ejb.SessionContext;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.io.IOException;

/** Consumers that are methods of an EJB. */
@Stateless
public class Warehouse {

  @Inject Books books;
  @Inject Seen seen;
  @Resource SessionContext context;

  @Durable("reserve")
  public void reserve(@Observes OrderPlaced order, Delivery delivery) throws IOException {
    books.write("reserved " + order.orderId());
    seen.add("reserve", order.orderId(), delivery.attempt());
    if (order.total().signum() < 0 && delivery.attempt() == 1) {
      throw new IOException("An application exception, which alone would roll nothing back");
    }
    if (order.total().signum() < 0 && delivery.attempt() == 2) {
      context.setRollbackOnly();
    }
  }

  @Durable("notices")
  @TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
  public void notice(@Observes Notice notice) {
    seen.add("notices", notice.ref(), notice);
  }
}

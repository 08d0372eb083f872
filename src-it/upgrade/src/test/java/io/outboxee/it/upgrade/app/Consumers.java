package io.outboxee.it.upgrade.app;

import io.outboxee.Batch;
import io.outboxee.Delivery;
import io.outboxee.Durable;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;

/** A consumer of each kind. All take the events' supertype. */
@ApplicationScoped
public class Consumers {
  /** The plain consumer. It takes {@link #ORDERS}. */
  public static final String MAIL = "mail";

  /** The transactional consumer. It takes {@link #ORDERS} and {@link #PAYMENTS}. */
  public static final String BOOK = "book";

  /** The consumer of batches. It takes every topic, and has no trouble. */
  public static final String AUDIT = "audit";

  /** The topic of most events, and of the stream. */
  public static final String ORDERS = "orders";

  /** A topic that {@link #MAIL} does not take. */
  public static final String PAYMENTS = "payments";

  @Inject Effects effects;
  @Inject Troubles troubles;

  @Durable(value = MAIL, topics = ORDERS)
  void mail(@Observes ShopEvent event, Delivery delivery) throws Exception {
    troubles.strike(delivery);
    effects.write(MAIL, event, delivery);
  }

  @Durable(
      value = BOOK,
      topics = {ORDERS, PAYMENTS})
  @Transactional
  public void book(@Observes ShopEvent event, Delivery delivery) throws Exception {
    effects.write(BOOK, event, delivery);
    troubles.strike(delivery);
  }

  @Durable(AUDIT)
  void audit(@Observes Batch<ShopEvent> events) throws Exception {
    for (int i = 0; i < events.size(); i++) {
      effects.write(AUDIT, events.get(i), events.delivery(i));
    }
  }
}

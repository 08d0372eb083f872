package io.outboxee.it.faults.app.consumers;

import io.outboxee.Delivery;
import io.outboxee.Durable;
import io.outboxee.it.faults.app.Effect;
import io.outboxee.it.faults.app.Order;
import io.outboxee.it.faults.app.Script;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.transaction.Transactional;

/** A transactional consumer that writes through JPA. */
@ApplicationScoped
public class Book {
  public static final String BOOK = "book";

  @PersistenceContext EntityManager em;
  @Inject Script script;

  @Durable(BOOK)
  @Transactional
  public void book(@Observes Order order, Delivery delivery) {
    script.run(
        BOOK,
        order,
        delivery,
        () -> {
          em.persist(new Effect(BOOK, order.id()));
          em.flush();
        });
  }
}

package io.outboxee.it.faults.app.consumers;

import io.outboxee.Delivery;
import io.outboxee.Durable;
import io.outboxee.it.faults.app.Order;
import io.outboxee.it.faults.app.Script;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;

/** A consumer with no transaction. Its effect is its line in the journal. */
@ApplicationScoped
public class Mail {
  public static final String MAIL = "mail";

  @Inject Script script;

  @Durable(MAIL)
  void send(@Observes Order order, Delivery delivery) {
    script.run(MAIL, order, delivery, () -> {});
  }
}

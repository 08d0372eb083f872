package io.outboxee.it.faults.app.consumers;

import io.outboxee.Batch;
import io.outboxee.Durable;
import io.outboxee.it.faults.app.Order;
import io.outboxee.it.faults.app.Script;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;

/** A consumer of batches with no transaction. */
@ApplicationScoped
public class Index {
  public static final String INDEX = "index";

  @Inject Script script;

  @Durable(INDEX)
  void index(@Observes Batch<Order> orders) {
    for (int i = 0; i < orders.size(); i++) {
      script.run(INDEX, orders.get(i), orders.delivery(i), () -> {});
    }
  }
}

package io.outboxee.it.faults.app.parts;

import io.outboxee.Outbox;
import io.outboxee.it.faults.app.Order;
import jakarta.enterprise.inject.spi.CDI;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.PostPersist;
import jakarta.persistence.Table;

/** A sale that publishes its own event once it is inserted. */
@Entity
@Table(name = "sale")
public class Announced {
  @Id private long id;
  private String orderKey;

  protected Announced() {}

  Announced(Order order) {
    id = order.id();
    orderKey = order.key();
  }

  @PostPersist
  void announce() {
    CDI.current().select(Outbox.class).get().publish(new Order(id, orderKey, "", ""));
  }
}

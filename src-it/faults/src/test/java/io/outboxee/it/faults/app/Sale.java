package io.outboxee.it.faults.app;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** The business row of an order. */
@Entity
@Table(name = "sale")
public class Sale {
  @Id private long id;
  private String orderKey;

  protected Sale() {}

  Sale(Order order) {
    id = order.id();
    orderKey = order.key();
  }
}

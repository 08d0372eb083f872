package io.outboxee.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.math.BigDecimal;

/** A product's line in the ledger. */
@Entity
public class Account {

  @Id private String product;
  private long bags;
  private BigDecimal revenue = BigDecimal.ZERO;

  @SuppressWarnings("NullAway.Init")
  protected Account() {}

  Account(Product product) {
    this.product = product.name();
  }

  void add(OrderPlaced order) {
    bags += order.quantity();
    revenue = revenue.add(order.total());
  }

  RevenueBooked totals() {
    return new RevenueBooked(Product.valueOf(product), bags, revenue);
  }
}

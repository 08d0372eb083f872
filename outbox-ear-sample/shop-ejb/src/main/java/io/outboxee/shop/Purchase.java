package io.outboxee.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.UUID;

/** An order, as it is stored. */
@Entity
public class Purchase {

  @Id private String id;
  private String shopper;
  private String customer;

  @Enumerated(EnumType.STRING)
  private Product product;

  private int quantity;
  private BigDecimal total;
  private long placedAt;
  private boolean receiptSent;

  @SuppressWarnings("NullAway.Init")
  protected Purchase() {}

  Purchase(UUID shopper, String customer, Product product, int quantity) {
    this.id = UUID.randomUUID().toString();
    this.shopper = shopper.toString();
    this.customer = customer;
    this.product = product;
    this.quantity = quantity;
    this.total = product.price().multiply(BigDecimal.valueOf(quantity));
    this.placedAt = System.currentTimeMillis();
  }

  /** What anyone may know about it. */
  public OrderPlaced placed() {
    return new OrderPlaced(id, customer, product, quantity, total, Instant.ofEpochMilli(placedAt));
  }

  public boolean isReceiptSent() {
    return receiptSent;
  }

  void markReceiptSent() {
    receiptSent = true;
  }

  String shopper() {
    return shopper;
  }
}

package io.outboxee.shop.web;

import io.outboxee.shop.OrderPlaced;
import io.outboxee.shop.Product;
import io.outboxee.shop.Receipt;
import io.outboxee.shop.RevenueBooked;
import java.math.BigDecimal;
import java.util.List;

/**
 * The shop at one moment.
 *
 * @param position where a stream must start to bring everything that came later
 */
public record Snapshot(
    String position,
    List<Offer> offers,
    List<Order> orders,
    List<RevenueBooked> revenue,
    List<Receipt> inbox) {

  /** A product on the shelf. */
  public record Offer(Product product, String title, String taste, BigDecimal price) {}

  /** An order, and how far it has got. */
  public record Order(OrderPlaced placed, boolean receiptSent) {}
}

package io.outboxee.shop;

import io.outboxee.EventKey;
import io.outboxee.EventType;
import java.math.BigDecimal;
import java.time.Instant;

/** An order was placed. Every page sees this. */
@EventType(name = "shop.order-placed", topic = "orders")
public record OrderPlaced(
    @EventKey String orderId,
    String customer,
    Product product,
    int quantity,
    BigDecimal total,
    Instant placedAt) {}

package io.outboxee.shop;

import io.outboxee.EventKey;
import io.outboxee.EventType;
import java.math.BigDecimal;

/**
 * What a product has earned so far. It carries totals, not increments, so a page that sees it both
 * in its snapshot and in its stream counts it once.
 */
@EventType(name = "shop.revenue-booked", topic = "revenue")
public record RevenueBooked(@EventKey Product product, long bags, BigDecimal revenue) {}

package io.outboxee.it.arquillian.lib;

import io.outboxee.EventKey;
import io.outboxee.EventType;
import java.math.BigDecimal;

@EventType(name = "shop.order-placed", topic = "orders")
public record OrderPlaced(@EventKey String orderId, BigDecimal total) {}

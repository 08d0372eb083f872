package io.outboxee.shop;

import io.outboxee.EventKey;
import io.outboxee.EventType;

/** An order's receipt has gone out. Every page sees this. */
@EventType(name = "shop.receipt-sent", topic = "orders")
public record ReceiptSent(@EventKey String orderId) {}

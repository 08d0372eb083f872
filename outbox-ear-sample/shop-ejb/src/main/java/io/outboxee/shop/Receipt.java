package io.outboxee.shop;

import io.outboxee.EventType;

/** A receipt in a shopper's inbox. Its key lets a stream show it to that shopper alone. */
@EventType(name = "shop.receipt", topic = Receipt.TOPIC)
public record Receipt(OrderPlaced order) {

  public static final String TOPIC = "inbox";
}

package io.outboxee.it.console.app;

import io.outboxee.EventKey;
import io.outboxee.EventType;

/** What the tests publish. */
@EventType(name = "shop.order-placed")
public record Order(@EventKey String customer, int number, String note) {}

package io.outboxee.shop;

/** How far a receipt has got. An ordinary CDI event: it is not worth storing. */
public record Progress(String orderId, int attempt, int percent) {}

package io.outboxee.spi;

/** One of the application's event classes, with the topic that it has unless an envelope says. */
public record KnownType(Kind kind, String topic) {}

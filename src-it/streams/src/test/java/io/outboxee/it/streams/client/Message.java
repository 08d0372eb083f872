package io.outboxee.it.streams.client;

/** An event as a client got it. */
public record Message(String name, String data, String id) {}

package io.outboxee.it.streams.app;

import io.outboxee.EventType;

/** A numbered event, with the time on the clock of whoever asked for it. */
@EventType(name = "tick", topic = "ticks")
public record Tick(long at, int n, String text) {}

package io.outboxee.it.bench.app;

/** How many events committed, and from when to when in epoch milliseconds. */
public record Published(int events, long startedAt, long endedAt) {}

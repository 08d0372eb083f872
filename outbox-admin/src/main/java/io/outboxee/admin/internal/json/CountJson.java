package io.outboxee.admin.internal.json;

/** How many events a change took. */
public record CountJson(long events) implements Body {}

package io.outboxee;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An event without its payload and headers.
 *
 * @param position its place in the log, or 0 while it is delayed
 * @param id the event's id
 * @param type the stored name of its type
 * @param topic its topic; empty once it is erased
 * @param key its key; null if it has none or is erased
 * @param publishedAt when it was stored
 * @param dueAt when it falls due while it is delayed, and otherwise null
 * @param erased whether only its tombstone is left
 */
public record EventSummary(
    long position,
    String id,
    String type,
    String topic,
    @Nullable String key,
    Instant publishedAt,
    @Nullable Instant dueAt,
    boolean erased) {}

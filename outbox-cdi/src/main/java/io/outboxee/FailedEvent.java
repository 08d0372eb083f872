package io.outboxee;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An event that a consumer has not been able to finish.
 *
 * @param position its place in the log, for {@link OutboxAdmin#retry} and {@link
 *     OutboxAdmin#discard}
 * @param id the event's id
 * @param type the stored name of its type
 * @param topic its topic
 * @param key its key, or null
 * @param json its payload
 * @param publishedAt when it was stored
 * @param attempts how many attempts it has used
 * @param error the last error, with its stack trace
 */
public record FailedEvent(
    long position,
    String id,
    String type,
    String topic,
    @Nullable String key,
    String json,
    Instant publishedAt,
    int attempts,
    String error) {}

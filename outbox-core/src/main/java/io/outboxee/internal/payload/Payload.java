package io.outboxee.internal.payload;

import io.outboxee.spi.Kind;

/**
 * An event that has passed its checks, with its JSON.
 *
 * @param kind that of its class under the codec that reads the JSON
 */
@SuppressWarnings("ArrayRecordComponent")
public record Payload(EventClass type, Kind kind, Object event, byte[] bytes) {}

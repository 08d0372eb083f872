package io.outboxee.spi;

import jakarta.json.bind.Jsonb;

/** How payloads are written: the application's own JSON-B, or the default. A bean. */
public record PayloadFormat(Jsonb jsonb) {}

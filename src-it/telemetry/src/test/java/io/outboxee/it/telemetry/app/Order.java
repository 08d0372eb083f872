package io.outboxee.it.telemetry.app;

import io.outboxee.EventKey;
import io.outboxee.EventType;

/** Its note says how its consumer is to treat it. */
@EventType(name = "order")
public record Order(@EventKey String key, String note) {}

package io.outboxee.it.relay.app;

import io.outboxee.EventKey;
import io.outboxee.EventType;

/** The reply. */
@EventType(name = "desk.answered", topic = "replies")
public record Answered(@EventKey String customer, long number) {}

package io.outboxee.it.relay.app;

import io.outboxee.EventKey;
import io.outboxee.EventType;

/** The request. Its number is that of its row in the client's ledger. */
@EventType(name = "desk.asked", topic = "requests")
public record Asked(@EventKey String customer, long number) {}

package io.outboxee.it.faults.app;

import io.outboxee.EventKey;
import io.outboxee.EventType;

/**
 * The lab's event. Ids ascend within a key.
 *
 * @param script what consumers do with it; see {@link Script}
 * @param padding makes the payload larger
 */
@EventType(name = "lab.order", topic = "orders")
public record Order(long id, @EventKey String key, String script, String padding) {}

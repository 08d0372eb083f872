/** Kafka. Nothing here is loaded unless a setting asks for it. */
@NullMarked
package io.outboxee.relay.internal.kafka;

import org.jspecify.annotations.NullMarked;

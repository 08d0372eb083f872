/**
 * Durable events: publish with {@link io.outboxee.Outbox}, consume with {@link
 * io.outboxee.Durable}.
 */
@NullMarked
package io.outboxee;

import org.jspecify.annotations.NullMarked;

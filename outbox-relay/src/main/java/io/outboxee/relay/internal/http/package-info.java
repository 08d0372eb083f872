/** Webhooks and Dapr. */
@NullMarked
package io.outboxee.relay.internal.http;

import org.jspecify.annotations.NullMarked;

/** Sends events to targets. */
@NullMarked
package io.outboxee.relay.internal.outbound;

import org.jspecify.annotations.NullMarked;

/** Stores what arrives, whatever brought it. */
@NullMarked
package io.outboxee.relay.internal.inbound;

import org.jspecify.annotations.NullMarked;

/** Makes relays and inbound routes from settings, and gives them to the container. */
@NullMarked
package io.outboxee.relay.internal.wiring;

import org.jspecify.annotations.NullMarked;

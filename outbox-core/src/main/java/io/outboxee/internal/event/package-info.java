/** Turns objects into stored events, and stored events into calls. Plain Java and JSON-B. */
@NullMarked
package io.outboxee.internal.event;

import org.jspecify.annotations.NullMarked;

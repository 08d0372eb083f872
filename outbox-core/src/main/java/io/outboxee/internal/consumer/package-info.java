/** A consumer as the engine sees it: its settings, and a route to its code for each event. */
@NullMarked
package io.outboxee.internal.consumer;

import org.jspecify.annotations.NullMarked;

/**
 * Gives committed events their positions, reads the log once for this node, and trims it. It knows
 * no consumers. {@link Log} is the way in, and {@link Tail} is what the other parts read.
 */
@NullMarked
package io.outboxee.internal.engine.log;

import org.jspecify.annotations.NullMarked;

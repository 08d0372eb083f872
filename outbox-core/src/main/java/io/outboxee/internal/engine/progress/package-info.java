/**
 * Moves events between the database and delivery: it feeds the windows from the log and from the
 * parked rows, and saves their checkpoints. It alone decides when parked events are looked for.
 * {@link Progress} is the way in, for the pump's thread.
 */
@NullMarked
package io.outboxee.internal.engine.progress;

import org.jspecify.annotations.NullMarked;

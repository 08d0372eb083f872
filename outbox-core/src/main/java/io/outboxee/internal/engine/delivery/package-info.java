/**
 * Decides which call starts next, makes it, and works out what its outcome means.
 *
 * <p>{@link Dispatcher} is the way in, and its private lock guards every other object here. {@link
 * Policy} makes every choice between calls. Nothing here reads or writes the outbox's tables:
 * events are offered from outside, and what became of them is collected as checkpoints.
 */
@NullMarked
package io.outboxee.internal.engine.delivery;

import org.jspecify.annotations.NullMarked;

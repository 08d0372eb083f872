/**
 * Decides which call starts next, makes it, and works out what its outcome means.
 *
 * <p>{@link Dispatcher} is the way in, and its private lock guards every other object here. {@link
 * Policy} makes every choice between calls. Events are offered from outside, and what became of
 * them is collected as checkpoints. The only rows that are written from here are the receipts of a
 * transactional call.
 */
@NullMarked
package io.outboxee.internal.engine.delivery;

import org.jspecify.annotations.NullMarked;

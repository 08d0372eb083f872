/** Puts the engine and its surroundings together. Only runtimes call it. */
@NullMarked
package io.outboxee.node;

import org.jspecify.annotations.NullMarked;

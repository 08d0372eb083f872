/** The engine: plain Java that takes its store, clock and threads from outside. */
@NullMarked
package io.outboxee.internal.engine;

import org.jspecify.annotations.NullMarked;

/** Stands between the application and the engine: checks its events, and calls its consumers. */
@NullMarked
package io.outboxee.internal.event;

import org.jspecify.annotations.NullMarked;

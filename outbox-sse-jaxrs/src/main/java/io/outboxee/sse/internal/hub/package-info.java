/**
 * Fans the log and notices out to subscribers. Plain Java: threads and output come from outside.
 */
@NullMarked
package io.outboxee.sse.internal.hub;

import org.jspecify.annotations.NullMarked;

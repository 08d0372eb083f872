/** Streams topics to browsers as server-sent events. Start at {@link io.outboxee.sse.Streams}. */
@NullMarked
package io.outboxee.sse;

import org.jspecify.annotations.NullMarked;

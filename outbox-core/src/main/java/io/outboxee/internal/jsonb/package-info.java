/** The default codec: JSON-B, with help for the shapes that it cannot bind by itself. */
@NullMarked
package io.outboxee.internal.jsonb;

import org.jspecify.annotations.NullMarked;

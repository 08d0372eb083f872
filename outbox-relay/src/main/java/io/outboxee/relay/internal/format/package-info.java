/** Events as CloudEvents 1.0. */
@NullMarked
package io.outboxee.relay.internal.format;

import org.jspecify.annotations.NullMarked;

/** What a store implements: where events, consumers and their progress are kept. */
@NullMarked
package io.outboxee.spi.store;

import org.jspecify.annotations.NullMarked;

/** What the library's modules share: stored events, the store, the log and settings. */
@NullMarked
package io.outboxee.spi;

import org.jspecify.annotations.NullMarked;

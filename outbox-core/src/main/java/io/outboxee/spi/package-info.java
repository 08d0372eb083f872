/** What other modules implement or call to publish, follow the log and plug in. */
@NullMarked
package io.outboxee.spi;

import org.jspecify.annotations.NullMarked;

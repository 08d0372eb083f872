/** What a runtime implements, so that a node can run in it. */
@NullMarked
package io.outboxee.spi.runtime;

import org.jspecify.annotations.NullMarked;

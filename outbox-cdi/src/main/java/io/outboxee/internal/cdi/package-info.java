/** Wires the library into a CDI container. */
@NullMarked
package io.outboxee.internal.cdi;

import org.jspecify.annotations.NullMarked;

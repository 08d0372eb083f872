/** Wires the library into a CDI container. */
@NullMarked
package io.outboxee.cdi.internal;

import org.jspecify.annotations.NullMarked;

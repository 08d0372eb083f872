/** Finds the mapper, and asks it about classes. */
@NullMarked
package io.outboxee.jackson.internal;

import org.jspecify.annotations.NullMarked;

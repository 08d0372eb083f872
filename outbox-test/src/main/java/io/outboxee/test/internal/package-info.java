/** A store in memory, and a way to run engines one step at a time. */
@NullMarked
package io.outboxee.test.internal;

import org.jspecify.annotations.NullMarked;

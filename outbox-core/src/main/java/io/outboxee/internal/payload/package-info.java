/** Objects to JSON and back, with the checks that what is read is what was published. */
@NullMarked
package io.outboxee.internal.payload;

import org.jspecify.annotations.NullMarked;

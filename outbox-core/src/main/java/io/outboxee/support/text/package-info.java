/** Hashes and comparisons of text, for all modules. It is no API. */
@NullMarked
package io.outboxee.support.text;

import org.jspecify.annotations.NullMarked;

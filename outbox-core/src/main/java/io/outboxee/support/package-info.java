/** Logic that several modules share, so that it is written once. It is no API. */
@NullMarked
package io.outboxee.support;

import org.jspecify.annotations.NullMarked;

/** Jackson as the codec of events. */
@NullMarked
package io.outboxee.jackson;

import org.jspecify.annotations.NullMarked;

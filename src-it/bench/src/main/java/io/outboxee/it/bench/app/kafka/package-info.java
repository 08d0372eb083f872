/** What the application has only in the row {@code kafka}. */
@NullMarked
package io.outboxee.it.bench.app.kafka;

import org.jspecify.annotations.NullMarked;

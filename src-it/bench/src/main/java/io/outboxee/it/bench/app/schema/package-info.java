/** What the application has only in the row {@code schema}. */
@NullMarked
package io.outboxee.it.bench.app.schema;

import org.jspecify.annotations.NullMarked;

/** The registry behind {@link io.outboxee.Schemas}, and the check at publish. */
@NullMarked
package io.outboxee.schema.internal;

import org.jspecify.annotations.NullMarked;

/** The REST API and the console under {@code outbox/admin}. Nothing here is for applications. */
@NullMarked
package io.outboxee.admin.internal;

import org.jspecify.annotations.NullMarked;

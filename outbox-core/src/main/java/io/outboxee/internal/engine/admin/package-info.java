/**
 * The work of operators: status, search, retry, replay, erasure and removal, and the stored
 * schemas. It runs on borrowed connections and never on the delivery loop. {@link
 * io.outboxee.internal.engine.admin.Operations} is the way in.
 */
@NullMarked
package io.outboxee.internal.engine.admin;

import org.jspecify.annotations.NullMarked;

/**
 * The benchmark's driver. {@link io.outboxee.it.bench.Options} lists what can be chosen.
 *
 * <p>Contestants take turns in one server, pool and database, after a warm-up. Between turns
 * db-scheduler is stopped, the outbox has nothing left to do but its heartbeat, and the tables are
 * vacuumed; autovacuum is off, so that nobody pays for another's rows.
 */
@NullMarked
package io.outboxee.it.bench;

import org.jspecify.annotations.NullMarked;

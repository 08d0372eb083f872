/** A Kafka broker for tests and benchmarks. */
@NullMarked
package io.outboxee.it.relay;

import org.jspecify.annotations.NullMarked;

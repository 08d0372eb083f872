/** Real servers and a real database, as processes on loopback that end with this JVM. */
@NullMarked
package io.outboxee.it.harness;

import org.jspecify.annotations.NullMarked;

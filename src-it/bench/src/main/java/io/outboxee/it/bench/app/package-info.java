/** The application that runs in the server. It does what it is told, and notes what arrives. */
@NullMarked
package io.outboxee.it.bench.app;

import org.jspecify.annotations.NullMarked;

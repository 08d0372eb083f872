/**
 * Small tools for the parts that a loop steps: when to run next, what to do after a failure, and
 * how another thread waits for its work.
 */
@NullMarked
package io.outboxee.internal.engine.loop;

import org.jspecify.annotations.NullMarked;

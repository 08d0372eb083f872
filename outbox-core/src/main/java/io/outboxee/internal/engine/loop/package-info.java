/**
 * Small tools for the parts that a loop steps: when to run next, and what to do after a failure.
 */
@NullMarked
package io.outboxee.internal.engine.loop;

import org.jspecify.annotations.NullMarked;

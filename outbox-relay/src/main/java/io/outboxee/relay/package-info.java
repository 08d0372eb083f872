/** What an application implements to relay events to a target of its own. */
@NullMarked
package io.outboxee.relay;

import org.jspecify.annotations.NullMarked;

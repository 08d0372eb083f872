/** Jakarta Messaging. Nothing here is loaded unless a setting asks for it. */
@NullMarked
package io.outboxee.relay.internal.jms;

import org.jspecify.annotations.NullMarked;

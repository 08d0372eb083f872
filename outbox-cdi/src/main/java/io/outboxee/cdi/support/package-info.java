/** What other modules need of an application server. It is no API. */
@NullMarked
package io.outboxee.cdi.support;

import org.jspecify.annotations.NullMarked;

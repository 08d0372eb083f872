/** Gives the store the server's data source and transactions. */
@NullMarked
package io.outboxee.jpa.internal.cdi;

import org.jspecify.annotations.NullMarked;

/** The store in the database of the application's persistence unit. */
@NullMarked
package io.outboxee.jpa;

import org.jspecify.annotations.NullMarked;

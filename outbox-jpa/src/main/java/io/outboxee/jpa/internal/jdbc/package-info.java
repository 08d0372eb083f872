/**
 * The store on a SQL database. Its statements and migrations are resources, one folder a database.
 */
@NullMarked
package io.outboxee.jpa.internal.jdbc;

import org.jspecify.annotations.NullMarked;

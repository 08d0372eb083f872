/** Tests of publishing and consuming that need no server, no database and no sleep. */
@NullMarked
package io.outboxee.test;

import org.jspecify.annotations.NullMarked;

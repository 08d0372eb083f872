/** Puts the hub on the web, with CDI, servlets and JAX-RS. */
@NullMarked
package io.outboxee.sse.internal.web;

import org.jspecify.annotations.NullMarked;

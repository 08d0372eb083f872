/** What the page calls. {@link io.outboxee.shop.web.LiveResource} keeps it up to date. */
@NullMarked
package io.outboxee.shop.web;

import org.jspecify.annotations.NullMarked;

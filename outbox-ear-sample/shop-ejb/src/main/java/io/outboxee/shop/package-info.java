/**
 * The shop's business. {@link io.outboxee.shop.Orders} publishes; {@link io.outboxee.shop.Receipts}
 * and {@link io.outboxee.shop.Ledger} consume.
 */
@NullMarked
package io.outboxee.shop;

import org.jspecify.annotations.NullMarked;

/**
 * Keeps this node in the cluster: its lease, its consumers, and which partitions it owns. It tells
 * delivery what to own and what to release, and knows no events. {@link Cluster} is the way in.
 */
@NullMarked
package io.outboxee.internal.engine.cluster;

import org.jspecify.annotations.NullMarked;

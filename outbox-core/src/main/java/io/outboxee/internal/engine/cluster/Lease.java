package io.outboxee.internal.engine.cluster;

/**
 * A node's right to its partitions. The database decides when it ends; the time kept here runs from
 * before the last renewal was sent, so it can only end earlier. Safe on any thread.
 */
final class Lease {

  final long node;
  private volatile long validUntil;
  private volatile boolean lost;

  Lease(long node, long validUntil) {
    this.node = node;
    this.validUntil = validUntil;
  }

  void extendTo(long time) {
    validUntil = time;
  }

  void lose() {
    lost = true;
  }

  boolean isLost() {
    return lost;
  }

  boolean holdsAt(long now) {
    return !lost && now < validUntil;
  }
}

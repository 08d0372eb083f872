package io.outboxee.test.simulation;

/** A safeguard that is taken out, to show that the simulation notices. */
enum Sabotage {
  NONE,
  /** A consumer's transaction goes ahead under a partition's earlier epoch. */
  NO_EPOCH_CHECK,
  /** A consumer's transaction goes ahead although a receipt exists. */
  NO_RECEIPT,
  /** New events do not queue behind the parked ones of their key. */
  NO_PARKING_ORDER
}

package io.outboxee.internal.engine.delivery;

/** The ways to pick one of a consumer's ready lanes. {@link Policy} chooses between them. */
enum Pick {
  /** The untried event that was logged last. It has least in common with those that failed. */
  NEWEST,
  /** The untried event that was logged first. */
  OLDEST,
  /** The oldest event that has failed, and is due again. */
  RETRY,
  /** The newest such event. It may only have met a short outage. */
  NEWEST_RETRY,
  /** Of the retries that later events of their key wait for, the one with the fewest attempts. */
  BLOCKING_RETRY,

  /** The oldest event that may have ended a JVM. */
  SUSPECT
}

package io.outboxee.spi;

/**
 * How far a consumer is in one partition, as its owner holds it. Every event up to the position is
 * finished or parked, and none after it is parked.
 *
 * @param epoch random, and new with each claim
 * @param version counts the saves, so that a repeated save and a restored row are both noticed
 * @param crashes how many owners in a row died without moving it
 */
public record Cursor(
    long consumer, int partition, long epoch, long version, long position, int crashes) {

  /** This cursor in the hands of a new owner, after the last one died or let go. */
  public Cursor claimed(long newEpoch, boolean ownerDied) {
    return new Cursor(
        consumer, partition, newEpoch, version + 1, position, ownerDied ? crashes + 1 : crashes);
  }
}

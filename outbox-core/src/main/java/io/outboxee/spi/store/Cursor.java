package io.outboxee.spi.store;

import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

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

  /**
   * This cursor in the hands of a node, if that is live and no other live node has it.
   *
   * @param owner the node that has it now, unless that let go
   */
  public Optional<Cursor> claimedBy(
      long node, long newEpoch, OptionalLong owner, Set<Long> liveNodes) {
    long last = owner.orElse(node);
    boolean died = !liveNodes.contains(last);
    return liveNodes.contains(node) && (died || last == node)
        ? Optional.of(
            new Cursor(
                consumer, partition, newEpoch, version + 1, position, died ? crashes + 1 : crashes))
        : Optional.empty();
  }
}

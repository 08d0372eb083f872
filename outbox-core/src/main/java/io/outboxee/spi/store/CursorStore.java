package io.outboxee.spi.store;

import io.outboxee.spi.Kind;
import io.outboxee.spi.Mark;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Claims and saves cursors. */
public interface CursorStore {

  /**
   * Takes those of the partitions that are free, this node's already, or of a node that is gone.
   * Takes none if this node is gone.
   */
  List<Cursor> claim(long consumer, Set<Integer> partitions, long node, long epoch);

  /**
   * Saves checkpoints, with their parked events, and deletes the receipts that they make needless.
   * Saving one again changes nothing. A release raises the head's revision.
   *
   * @param seen the end of the log that the caller has read
   * @return those that were refused: the cursor is not as its owner left it, or the log has changed
   */
  List<Checkpoint> save(Mark seen, List<Checkpoint> checkpoints);

  /** For each partition, the positions after its cursor that have a receipt. */
  Map<Integer, Set<Long>> receiptsAhead(long consumer);

  /** The cursors that name a node as their owner. */
  List<Cursor> ownedBy(long node);

  /** The saved state of a consumer's partitions, in their order. */
  List<Progress> progress(long consumer);

  /** Counts the events in a range of the log, and those after the consumer's cursors among them. */
  List<Tally> tally(long consumer, long after, long upTo);

  /**
   * The saved state of one partition. Times are epoch milliseconds.
   *
   * @param owner the name of the live node that holds it
   * @param delivered the sum over its checkpoints
   */
  record Progress(long position, @Nullable String owner, OptionalLong activeAt, long delivered) {

    /** The position that all of these partitions have passed. */
    public static long lowest(List<Progress> partitions) {
      return partitions.stream().mapToLong(Progress::position).min().orElse(Long.MAX_VALUE);
    }
  }

  /**
   * How many events of one kind and topic a partition has.
   *
   * @param oldestAge of the pending ones, in milliseconds
   */
  record Tally(int partition, Kind kind, String topic, long total, long pending, long oldestAge) {}
}

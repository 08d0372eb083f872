package io.outboxee.spi.store;

import io.outboxee.spi.Logged;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/** The parked events. Those with one key form a queue, of which only the first can be due. */
public interface ParkedStore {

  /** Which of these keys have parked events. */
  Set<Long> keysAmong(long consumer, Set<Long> keyHashes);

  /** Which of these positions are parked. */
  Set<Long> positionsAmong(long consumer, Set<Long> positions);

  /** What is due in these partitions, longest due first. */
  Due due(long consumer, Set<Integer> partitions, int limit);

  /** The next events in the queue that this one is in. */
  List<Slot> behind(long consumer, Slot slot, int limit);

  /** The events at these positions, ascending. */
  List<Parked> load(long consumer, Set<Long> positions);

  /** The lowest position that is due or will be. Events behind a dead one will not. */
  OptionalLong firstOwed(long consumer);

  /**
   * Counts a consumer's parked events by state. If more than {@code counted} have no error, the
   * held ones are estimated from the first of those.
   */
  Counts count(long consumer, int counted);

  /** How many there are up to the last position, if they go on as they do in the counted ones. */
  static long estimate(long counted, long first, long lastCounted, long last) {
    return Math.round((double) counted * (last - first + 1) / (lastCounted - first + 1));
  }

  /**
   * A parked event without its content.
   *
   * @param size the bytes of its payload and headers
   * @param failed whether it has an error
   * @param last whether no event is behind it
   */
  record Slot(long position, long keyHash, int size, boolean failed, boolean last) {}

  /**
   * What is due.
   *
   * @param nextIn the milliseconds until more is due, if more will be
   * @param anyParked whether the consumer has parked events at all
   */
  record Due(List<Slot> slots, OptionalLong nextIn, boolean anyParked) {}

  /** A parked event; its error is empty if it has not failed. */
  record Parked(Logged logged, int attempts, int deaths, String error) {}

  /**
   * How many parked events are in each state.
   *
   * @param pending those that are the first of their key and have never been tried
   * @param running those that have no error and an attempt that was not seen to end
   * @param oldestAge of those that are not dead, in milliseconds
   */
  record Counts(long pending, long running, long held, long retrying, long dead, long oldestAge) {

    /**
     * Works out the states from what a store can count quickly.
     *
     * @param healthy the rows that have no error, which may be an estimate
     * @param firsts those of them that are the first of their key, running or not
     */
    public static Counts of(
        long healthy, long firsts, long running, long retrying, long dead, long oldestAge) {
      return new Counts(
          firsts - running, running, Math.max(0, healthy - firsts), retrying, dead, oldestAge);
    }
  }
}

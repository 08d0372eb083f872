package io.outboxee.spi.store;

import io.outboxee.UnknownConsumer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The consumers, and the nodes that have them. Each change but {@link #renew} takes the sequencer's
 * lock and raises the head's revision, so a node learns of it no later than of the next event.
 */
public interface ConsumerStore {

  /**
   * Creates the consumers that are new, and adds to the interests and aliases of the others.
   *
   * @throws IllegalStateException if the names of one belong to several
   */
  void register(List<Registration> registrations);

  /** Every consumer. */
  List<Entry> all();

  /**
   * Deletes a consumer and its cursors, unless a node has it, and tells whether it did. That is one
   * short transaction, because the parked events are left for {@link RepairStore#deleteLeftovers}.
   */
  boolean remove(long consumer);

  /** Adds a node with a fresh lease, if it is not there. */
  void join(long node, String name, Duration lease);

  /** Sets which consumers a node has. Does nothing if the node is gone. */
  void assign(long node, Set<Long> consumers);

  /** Renews all leases of a node, and tells whether it is still there. */
  boolean renew(long node, Duration lease);

  /** Removes a node. */
  void leave(long node);

  /** Removes the nodes whose lease has run out. Only then can their partitions be claimed. */
  void evict();

  /**
   * A stored consumer.
   *
   * @param names its current name and the former ones
   * @param interest the union over its versions
   * @param nodes those that have it, ascending
   */
  record Entry(
      long id,
      String name,
      Set<String> names,
      Interest interest,
      boolean paused,
      boolean local,
      List<Long> nodes) {

    /**
     * The consumer with this name or former name.
     *
     * @throws UnknownConsumer if there is none
     */
    public static Entry named(List<Entry> entries, String name) {
      return find(entries, name)
          .orElseThrow(
              () ->
                  new UnknownConsumer(
                      "There is no consumer '%s'. The consumers are %s."
                          .formatted(name, entries.stream().map(Entry::name).sorted().toList())));
    }

    /** The consumer with this name or former name, if there is one. */
    public static Optional<Entry> find(List<Entry> entries, String name) {
      return entries.stream().filter(entry -> entry.names().contains(name)).findAny();
    }
  }
}

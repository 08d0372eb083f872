package io.outboxee.spi.store;

import java.time.Duration;
import java.util.List;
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

  /** Pauses or resumes a consumer. */
  void setPaused(long consumer, boolean paused);

  /** Replaces a consumer's interest. */
  void setInterest(long consumer, Interest interest);

  /** Deletes a consumer and all that it has, unless a node has it. Tells whether it did. */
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
      List<Long> nodes) {}
}

package io.outboxee.spi.store;

import io.outboxee.Durable;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * What a node tells the store about a consumer that it has.
 *
 * @param formerly earlier names, which become aliases
 * @param local whether it belongs to one node alone, and goes when that node is gone
 */
public record Registration(
    String name, List<String> formerly, Interest interest, Durable.From from, boolean local) {

  /**
   * What the store must hold once this is registered. A new name for a known consumer becomes its
   * current one; an old name, which an old node still uses, does not.
   *
   * @param newId its id if it is new
   * @throws IllegalStateException if its names belong to several stored consumers
   */
  public ConsumerStore.Entry mergedInto(Collection<ConsumerStore.Entry> stored, long newId) {
    Set<String> names = new TreeSet<>(formerly);
    names.add(name);
    var known =
        stored.stream().filter(entry -> !Collections.disjoint(entry.names(), names)).toList();
    if (known.isEmpty()) {
      return new ConsumerStore.Entry(newId, name, names, interest, false, local, List.of());
    }
    if (known.size() > 1) {
      throw new IllegalStateException(
          "Consumer '"
              + name
              + "' and its former names are separate consumers in the database, each with its own backlog: "
              + known.stream().map(ConsumerStore.Entry::name).sorted().toList()
              + ". Deploy without 'formerly', drain or give up one of them, remove it with OutboxAdmin.remove, and then deploy this again.");
    }
    ConsumerStore.Entry entry = known.get(0);
    names.addAll(entry.names());
    return new ConsumerStore.Entry(
        entry.id(),
        entry.names().contains(name) ? entry.name() : name,
        names,
        entry.interest().union(interest),
        entry.paused(),
        entry.local(),
        entry.nodes());
  }

  /** The position that a new consumer's cursors start at. */
  public long startIn(LogStore.Head head) {
    return (from == Durable.From.NOW ? head.end() : head.floor()).position();
  }
}

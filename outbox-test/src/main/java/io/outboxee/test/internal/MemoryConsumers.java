package io.outboxee.test.internal;

import io.outboxee.spi.Mark;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.ConsumerStore;
import io.outboxee.spi.store.Cursor;
import io.outboxee.spi.store.Registration;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The consumers and nodes in memory. */
record MemoryConsumers(Tables tables) implements ConsumerStore {

  @Override
  public void register(List<Registration> registrations) {
    for (Registration registration : registrations) {
      tables.revise(
          () -> {
            Entry entry = registration.mergedInto(all(), tables.revision + 1);
            Tables.ConsumerRow row =
                tables.consumers.computeIfAbsent(entry.id(), id -> new Tables.ConsumerRow());
            row.name = entry.name();
            row.names = entry.names();
            row.interest = entry.interest();
            row.local = entry.local();
            long start = registration.startIn(tables.head(Mark.START));
            for (int partition = row.cursors.size();
                partition < StoredEvent.PARTITIONS;
                partition++) {
              row.cursors.put(
                  partition,
                  new Tables.CursorRow(new Cursor(entry.id(), partition, 0, 0, start, 0)));
            }
          });
    }
  }

  @Override
  public List<Entry> all() {
    return tables.read(
        () ->
            tables.consumers.entrySet().stream()
                .map(
                    consumer ->
                        consumer.getValue().entry(consumer.getKey(), nodesOf(consumer.getKey())))
                .toList());
  }

  private List<Long> nodesOf(long consumer) {
    return tables.nodes.entrySet().stream()
        .filter(node -> node.getValue().consumers.contains(consumer))
        .map(Map.Entry::getKey)
        .toList();
  }

  @Override
  public boolean remove(long consumer) {
    synchronized (tables) {
      boolean unused = nodesOf(consumer).isEmpty();
      if (unused) {
        tables.revise(() -> tables.remove(consumer));
      }
      return unused;
    }
  }

  @Override
  public void join(long node, String name, Duration lease) {
    tables.revise(
        () -> {
          tables.nodes.putIfAbsent(node, new Tables.Node(name));
          renew(node, lease);
        });
  }

  @Override
  public void assign(long node, Set<Long> consumers) {
    tables.revise(
        () ->
            Optional.ofNullable(tables.nodes.get(node))
                .ifPresent(row -> row.consumers = Set.copyOf(consumers)));
  }

  @Override
  public boolean renew(long node, Duration lease) {
    synchronized (tables) {
      Tables.Node row = tables.nodes.get(node);
      if (row != null) {
        row.expiresAt = tables.now() + lease.toMillis();
      }
      return row != null;
    }
  }

  @Override
  public void leave(long node) {
    tables.revise(() -> tables.nodes.remove(node));
  }

  @Override
  public void evict() {
    tables.revise(() -> tables.nodes.values().removeIf(node -> node.expiresAt < tables.now()));
  }
}

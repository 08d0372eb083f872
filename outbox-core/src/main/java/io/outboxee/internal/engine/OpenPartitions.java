package io.outboxee.internal.engine;

import static java.util.Objects.requireNonNull;

import io.outboxee.spi.Logged;
import io.outboxee.spi.StoredEvent;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The partitions of a window that took events when a round of feeding began. Making it and touching
 * its lanes need the dispatcher's lock.
 */
final class OpenPartitions {

  private final Window window;
  private final Map<Integer, Partition> byNumber = new TreeMap<>();

  OpenPartitions(Window window) {
    this.window = window;
    byNumber.putAll(window.partitions);
    byNumber.values().removeIf(partition -> partition.halted);
  }

  boolean isEmpty() {
    return byNumber.isEmpty();
  }

  Set<Integer> numbers() {
    return byNumber.keySet();
  }

  /** The position up to which all have read the log. */
  long readUpTo() {
    long read = Long.MAX_VALUE;
    for (Partition partition : byNumber.values()) {
      read = Math.min(read, partition.read);
    }
    return read;
  }

  /** Whether the event belongs to one that has yet to read it. */
  boolean awaits(Logged logged) {
    Partition partition = byNumber.get(logged.event().partition());
    return partition != null && logged.position() > partition.read;
  }

  void markRead(long position) {
    byNumber.values().forEach(partition -> partition.read = Math.max(partition.read, position));
  }

  Lane laneOf(StoredEvent event, boolean openIfNew) {
    return requireNonNull(byNumber.get(event.partition())).laneOf(event, openIfNew);
  }

  Stream<Lane> lanes() {
    return byNumber.values().stream().flatMap(partition -> partition.lanes.values().stream());
  }

  /** Takes them all out of the window. */
  void drop() {
    byNumber.values().forEach(window::drop);
    byNumber.clear();
  }
}

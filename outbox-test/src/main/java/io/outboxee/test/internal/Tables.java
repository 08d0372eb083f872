package io.outboxee.test.internal;

import io.outboxee.Schemas;
import io.outboxee.spi.Logged;
import io.outboxee.spi.Mark;
import io.outboxee.spi.Staged;
import io.outboxee.spi.store.ConsumerStore.Entry;
import io.outboxee.spi.store.Cursor;
import io.outboxee.spi.store.Interest;
import io.outboxee.spi.store.LogStore;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What a {@link MemoryStore} holds. Its monitor guards it, and makes each call atomic. */
final class Tables {

  final LongSupplier clock;

  Mark end = Mark.START;
  Mark floor = Mark.START;
  long revision;
  long erasures;
  long lastStagedId;

  /** Committed staged events by id, which their transactions drew before they committed. */
  final NavigableMap<Long, Waiting> staged = new TreeMap<>();

  final NavigableSet<Waiting> delayed =
      new TreeSet<>(Comparator.comparingLong(Waiting::dueAt).thenComparingLong(Waiting::id));
  final Map<String, Long> givenIds = new HashMap<>();
  final Set<Staged> duplicates = Collections.newSetFromMap(new IdentityHashMap<>());
  final NavigableMap<Long, LogRow> log = new TreeMap<>();
  final Map<Long, ConsumerRow> consumers = new TreeMap<>();

  /** The parked positions that removed consumers have left behind. */
  final NavigableMap<Long, NavigableSet<Long>> leftovers = new TreeMap<>();

  final Map<Long, Node> nodes = new TreeMap<>();

  /** The versions of each schema, by its topic and type. */
  final Map<List<String>, List<Schemas.Version>> schemas = new HashMap<>();

  Tables(LongSupplier clock) {
    this.clock = clock;
  }

  long now() {
    return clock.getAsLong();
  }

  synchronized <T> T read(Supplier<T> work) {
    return work.get();
  }

  synchronized void revise(Runnable change) {
    change.run();
    revision++;
  }

  /** A consumer's rows; empty ones if it is gone. */
  ConsumerRow consumer(long id) {
    ConsumerRow row = consumers.get(id);
    return row == null ? new ConsumerRow() : row;
  }

  void remove(long consumer) {
    ConsumerRow row = consumers.remove(consumer);
    if (row != null && !row.parked.isEmpty()) {
      leftovers.put(consumer, row.parked.navigableKeySet());
    }
  }

  Optional<Mark> markAt(long position) {
    return Optional.ofNullable(log.get(position)).map(row -> row.logged().mark());
  }

  LogStore.Head head(Mark seen) {
    return head(seen, now());
  }

  LogStore.Head head(Mark seen, long now) {
    Waiting first = delayed.isEmpty() ? null : delayed.first();
    return new LogStore.Head(
        end,
        floor,
        revision,
        seen.equals(floor) || markAt(seen.position()).equals(Optional.of(seen)),
        first == null ? OptionalLong.empty() : OptionalLong.of(first.dueAt() - now),
        nodes.values().stream().anyMatch(node -> node.expiresAt < now));
  }

  record Waiting(long id, Staged staged, long publishedAt) {
    long keyHash() {
      return staged.event().keyHash();
    }

    long dueAt() {
      Instant time = staged.deliverAt();
      return time == null ? 0 : time.toEpochMilli();
    }
  }

  record LogRow(Logged logged, long loggedAt) {}

  static final class Node {
    final String name;
    long expiresAt;
    Set<Long> consumers = Set.of();

    Node(String name) {
      this.name = name;
    }
  }

  static final class CursorRow {
    Cursor cursor;
    OptionalLong owner = OptionalLong.empty();
    OptionalLong activeAt = OptionalLong.empty();
    long delivered;

    CursorRow(Cursor cursor) {
      this.cursor = cursor;
    }
  }

  static final class ParkedRow {
    final Logged logged;
    final long loggedAt;
    int attempts;
    int deaths;
    boolean dead;
    long dueAt;
    String error = "";

    ParkedRow(LogRow row) {
      logged = row.logged();
      loggedAt = row.loggedAt();
    }

    long keyHash() {
      return logged.event().keyHash();
    }

    int bytes() {
      return logged.event().payload().length;
    }
  }

  static final class ConsumerRow {
    String name = "";
    Set<String> names = Set.of();
    Interest interest = new Interest(Set.of());
    boolean paused;
    boolean local;
    final Map<Integer, CursorRow> cursors = new TreeMap<>();
    final NavigableMap<Long, ParkedRow> parked = new TreeMap<>();
    final Map<Long, NavigableMap<Long, ParkedRow>> queues = new HashMap<>();

    /** The partition of each committed receipt, by position. */
    final NavigableMap<Long, Integer> receipts = new TreeMap<>();

    /** The receipts that open transactions hold. */
    final Set<Long> locked = new HashSet<>();

    Entry entry(long id, List<Long> nodes) {
      return new Entry(id, name, names, interest, paused, local, nodes);
    }

    NavigableMap<Long, ParkedRow> queue(long keyHash) {
      return queues.getOrDefault(keyHash, Collections.emptyNavigableMap());
    }

    void park(LogRow copied) {
      var row = new ParkedRow(copied);
      parked.put(row.logged.position(), row);
      queues.computeIfAbsent(row.keyHash(), key -> new TreeMap<>()).put(row.logged.position(), row);
    }

    void unpark(long position) {
      receipts.remove(position);
      ParkedRow row = parked.remove(position);
      if (row != null) {
        queue(row.keyHash()).remove(position);
        queues.remove(row.keyHash(), Map.of());
      }
    }

    /** The first of each key, unless it is dead. */
    Stream<ParkedRow> owed() {
      return queues.values().stream()
          .map(queue -> queue.firstEntry().getValue())
          .filter(row -> !row.dead);
    }
  }
}

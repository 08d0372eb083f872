package io.outboxee.test.simulation;

import io.outboxee.contract.Samples;
import io.outboxee.spi.Kind;
import io.outboxee.spi.Staged;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** An event that the simulation publishes, and how consumers are to treat it. */
final class Published {

  static final Kind OLD = new Kind("order", "Order", List.of(), 1);

  /** Only the new version of the application has this type. */
  static final Kind NEW = new Kind("refund", "Refund", List.of(), 1);

  enum Nature {
    PLAIN,
    SLOW,
    FAILS_TWICE,
    FAILS_UNTIL_REPAIRED,
    KILLS_ITS_NODE
  }

  final String id;
  final String key;
  final Kind kind;
  final Nature nature;

  /** The database's time before which it must not be delivered, or zero. */
  final long dueAt;

  /** The events with its key that must be finished before it starts. */
  final List<Published> after = new ArrayList<>();

  /** The consumers that were deployed when it committed. */
  Set<Role> owedTo = Set.of();

  boolean committed;

  Published(String id, String key, Kind kind, Nature nature, long dueAt) {
    this.id = id;
    this.key = key;
    this.kind = kind;
    this.nature = nature;
    this.dueAt = dueAt;
  }

  Staged staged() {
    return new Staged(
        Samples.event(kind, id, key), dueAt == 0 ? null : Instant.ofEpochMilli(dueAt), true);
  }

  @Override
  public String toString() {
    return id + "(" + key + ", " + kind.name() + ", " + nature + ")";
  }
}

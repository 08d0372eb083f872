package io.outboxee.internal.engine.cluster;

import io.outboxee.internal.engine.loop.Alarm;
import io.outboxee.spi.store.ConsumerStore;
import io.outboxee.spi.store.ConsumerStore.Entry;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Watches the consumers that no live node runs, since they keep the log from being trimmed. After a
 * while a local one is removed, and any other is reported once. For the pump's thread.
 */
final class Orphans {

  private static final Logger LOG = System.getLogger(Orphans.class.getName());

  /** How long a local consumer is kept for a node that may only be frozen. */
  private static final long REMOVE_AFTER = Duration.ofMinutes(10).toMillis();

  /** Long enough for a restart. */
  private static final long REPORT_AFTER = Duration.ofMinutes(2).toMillis();

  private final ConsumerStore store;
  private Map<Long, Orphan> orphans = Map.of();

  private record Orphan(Entry entry, long dueAt) {}

  Orphans(ConsumerStore store) {
    this.store = store;
  }

  /** Takes all that there are now. */
  void survey(List<Entry> entries, long now) {
    Map<Long, Orphan> found = new HashMap<>();
    for (Entry entry : entries) {
      var fresh = new Orphan(entry, now + (entry.local() ? REMOVE_AFTER : REPORT_AFTER));
      found.put(entry.id(), orphans.getOrDefault(entry.id(), fresh));
    }
    orphans = found;
  }

  void step(long now) {
    for (Map.Entry<Long, Orphan> slot : orphans.entrySet()) {
      Orphan orphan = slot.getValue();
      Entry entry = orphan.entry();
      if (now >= orphan.dueAt() && entry.local()) {
        store.remove(entry.id());
        slot.setValue(new Orphan(entry, now + REMOVE_AFTER));
      } else if (now >= orphan.dueAt()) {
        report(entry);
        slot.setValue(new Orphan(entry, Alarm.NEVER));
      }
    }
  }

  private static void report(Entry entry) {
    LOG.log(
        Level.WARNING,
        "No node runs consumer %s, so its backlog and the log grow. Deploy it, list it under 'formerly' if it was renamed, or remove it with OutboxAdmin."
            .formatted(entry.name()));
  }
}

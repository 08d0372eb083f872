package io.outboxee.internal.engine;

import io.outboxee.ConsumerStatus;
import io.outboxee.FailedEvent;
import io.outboxee.FailureCause;
import io.outboxee.spi.Causes;
import io.outboxee.spi.ConsumerStore.Entry;
import io.outboxee.spi.CursorStore.Progress;
import io.outboxee.spi.CursorStore.Tally;
import io.outboxee.spi.LogStore;
import io.outboxee.spi.Logged;
import io.outboxee.spi.ParkedStore;
import io.outboxee.spi.Session;
import io.outboxee.spi.StoredEvent;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;

/** Works out a consumer's status and failures, at a cost that does not grow with the log. */
final class Statuses {

  /** How many events are counted. The rest of a longer backlog is taken to be like them. */
  private static final int COUNTED = 20_000;

  private static final long PAGE_BYTES = 16 << 20;

  private Statuses() {}

  static long lowestCursor(List<Progress> partitions) {
    return partitions.stream().mapToLong(Progress::position).min().orElse(Long.MAX_VALUE);
  }

  static ConsumerStatus of(Session session, Entry entry, long end) {
    List<Progress> partitions = session.cursors().progress(entry.id());
    long from = Math.min(end, lowestCursor(partitions));
    long upTo = Math.min(end, from + COUNTED);
    ParkedStore.Counts parked = session.parked().count(entry.id(), COUNTED);
    double pending = 0;
    long oldestAge = parked.oldestAge();
    for (Tally tally :
        from == upTo ? List.<Tally>of() : session.cursors().tally(entry.id(), from, upTo)) {
      if (entry.interest().takes(tally.kind(), tally.topic())) {
        long uncounted =
            Math.max(0, end - Math.max(upTo, partitions.get(tally.partition()).position()));
        pending += tally.pending() + (double) tally.total() * uncounted / (upTo - from);
        oldestAge = Math.max(oldestAge, tally.oldestAge());
      }
    }
    OptionalLong activeAt =
        partitions.stream().flatMapToLong(partition -> partition.activeAt().stream()).max();
    return new ConsumerStatus(
        entry.name(),
        !entry.nodes().isEmpty(),
        entry.paused(),
        Math.round(pending),
        parked.parked(),
        parked.dead(),
        partitions.stream().mapToLong(Progress::delivered).sum(),
        Duration.ofMillis(oldestAge),
        activeAt.isPresent() ? Instant.ofEpochMilli(activeAt.getAsLong()) : null,
        owners(partitions));
  }

  static List<String> owners(List<Progress> partitions) {
    return partitions.stream()
        .map(Progress::owner)
        .filter(Objects::nonNull)
        .distinct()
        .sorted()
        .toList();
  }

  static List<FailureCause> causes(Session session, Entry entry, int limit) {
    return session.search().causes(entry.id(), limit).stream()
        .map(
            group ->
                new FailureCause(
                    entry.name(),
                    group.dead(),
                    Causes.format(group.cause()),
                    Causes.summary(group.error()),
                    group.events(),
                    group.first(),
                    group.last(),
                    group.since(),
                    group.error()))
        .toList();
  }

  static List<FailedEvent> failed(
      Session session, Entry entry, boolean dead, long after, int limit) {
    var page = new Room(LogStore.PAGE);
    page.limitBytes(PAGE_BYTES);
    Set<Long> positions =
        session.parked().failed(entry.id(), dead, after, limit).stream()
            .takeWhile(slot -> page.reserve(slot.size()))
            .map(ParkedStore.Slot::position)
            .collect(Collectors.toSet());
    return session.parked().load(entry.id(), positions).stream().map(Statuses::describe).toList();
  }

  private static FailedEvent describe(ParkedStore.Parked parked) {
    Logged logged = parked.logged();
    StoredEvent event = logged.event();
    return new FailedEvent(
        logged.position(),
        event.id(),
        event.kind().name(),
        event.topic(),
        event.key(),
        event.json(),
        Instant.ofEpochMilli(logged.publishedAt()),
        parked.attempts(),
        parked.error());
  }
}

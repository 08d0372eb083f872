package io.outboxee.internal.engine.admin;

import io.outboxee.ConsumerStatus;
import io.outboxee.FailureCause;
import io.outboxee.spi.Mark;
import io.outboxee.spi.store.ConsumerStore.Entry;
import io.outboxee.spi.store.CursorStore.Progress;
import io.outboxee.spi.store.CursorStore.Tally;
import io.outboxee.spi.store.OperatorSession;
import io.outboxee.spi.store.ParkedStore;
import io.outboxee.support.Causes;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;

/** Works out a consumer's status and causes, at a cost that does not grow with the log. */
final class Statuses {

  /** How many events are counted. The rest of a longer backlog is taken to be like them. */
  private static final int COUNTED = 20_000;

  private Statuses() {}

  static ConsumerStatus of(OperatorSession session, Entry entry) {
    List<Progress> partitions = session.cursors().progress(entry.id());
    long end = session.log().head(Mark.START).end().position();
    long from = Math.min(end, Progress.lowest(partitions));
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
        Math.round(pending) + parked.pending(),
        parked.running(),
        parked.held(),
        parked.retrying(),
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

  static List<FailureCause> causes(OperatorSession session, Entry entry, int limit) {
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
}

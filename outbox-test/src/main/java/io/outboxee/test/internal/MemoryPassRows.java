package io.outboxee.test.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.outboxee.spi.Logged;
import io.outboxee.spi.Mark;
import io.outboxee.spi.store.LogStore;
import io.outboxee.spi.store.PassRows;
import io.outboxee.test.internal.Tables.Waiting;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The rows of one pass of the sequencer, for a caller that holds the tables' monitor. */
record MemoryPassRows(Tables tables, Mark seen, long token, long now)
    implements PassRows<RuntimeException> {

  @Override
  public LogStore.Head readHead() {
    return tables.head(seen, now);
  }

  @Override
  public List<Row> stagedExcept(Set<Long> keys) {
    return rows(
        tables.staged.values().stream()
            .filter(row -> !keys.contains(row.keyHash()))
            .limit(LogStore.PAGE));
  }

  @Override
  public List<Row> due() {
    return rows(allDue().limit(LogStore.PAGE));
  }

  @Override
  public List<Row> dueOf(int count, Set<Long> keys) {
    return rows(allDue().filter(row -> keys.contains(row.keyHash())));
  }

  @Override
  public List<Long> withMoreDueThan(int count, Set<Long> keys) {
    var counts = dueOf(count, keys).stream().collect(groupingBy(Row::keyHash, counting()));
    return keys.stream().filter(key -> counts.getOrDefault(key, 0L) > count).toList();
  }

  @Override
  public List<String> seenAfter(long time, Set<String> givenIds) {
    return givenIds.stream()
        .filter(id -> tables.givenIds.getOrDefault(id, Long.MIN_VALUE) > time)
        .toList();
  }

  @Override
  public void remember(Set<String> givenIds) {
    givenIds.forEach(id -> tables.givenIds.put(id, now));
  }

  @Override
  public void delay(List<Long> ids) {
    ids.forEach(id -> tables.delayed.add(requireNonNull(tables.staged.remove(id))));
  }

  @Override
  public void appendStaged(long after, List<Long> taken, List<Long> appended) {
    appended.forEach(id -> append(requireNonNull(tables.staged.remove(id))));
    for (long id : taken) {
      Waiting repeat = tables.staged.remove(id);
      if (repeat != null) {
        tables.duplicates.add(repeat.staged());
      }
    }
  }

  @Override
  public void appendDelayed(long after, List<Long> ids) {
    Set<Long> wanted = Set.copyOf(ids);
    for (Waiting row :
        allDue().filter(due -> wanted.contains(due.id())).limit(ids.size()).toList()) {
      tables.delayed.remove(row);
      append(row);
    }
  }

  private void append(Waiting row) {
    var logged =
        new Logged(tables.end.position() + 1, token, row.publishedAt(), row.staged().event());
    tables.log.put(logged.position(), new Tables.LogRow(logged, now));
    tables.end = logged.mark();
  }

  private Stream<Waiting> allDue() {
    return tables.delayed.stream().takeWhile(row -> row.dueAt() <= now);
  }

  private static List<Row> rows(Stream<Waiting> waiting) {
    return waiting
        .map(
            row ->
                new Row(
                    row.id(),
                    row.staged().event().payload().length,
                    requireNonNullElse(row.staged().identity(), ""),
                    row.dueAt(),
                    row.keyHash()))
        .toList();
  }
}

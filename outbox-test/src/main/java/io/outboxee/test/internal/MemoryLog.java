package io.outboxee.test.internal;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.outboxee.spi.Logged;
import io.outboxee.spi.Mark;
import io.outboxee.spi.store.LogStore;
import io.outboxee.spi.store.LogStore.Head;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The log in memory. */
record MemoryLog(Tables tables) implements LogStore {

  @Override
  public Head head(Mark seen) {
    return tables.read(() -> tables.head(seen));
  }

  @Override
  public boolean hasStaged() {
    return tables.read(() -> !tables.staged.isEmpty());
  }

  @Override
  public Pass sequence(Mark seen, long token, Duration dedupWindow, int readBytes) {
    synchronized (tables) {
      long now = tables.now();
      due(now).limit(PAGE).toList().forEach(row -> appendDelayed(row, token));
      Set<Long> crowded = appendDueOfStagedKeys(token, now);
      List<Tables.Waiting> taken =
          tables.staged.values().stream()
              .filter(row -> !crowded.contains(row.keyHash()))
              .limit(PAGE)
              .toList();
      for (Tables.Waiting row : taken) {
        tables.staged.remove(row.id());
        admit(row, token, now, dedupWindow);
      }
      boolean again = !tables.staged.isEmpty() || due(now).findAny().isPresent();
      long after = seen.position();
      return new Pass(tables.head(seen), again, read(after, after + PAGE, readBytes));
    }
  }

  private Stream<Tables.Waiting> due(long now) {
    return tables.delayed.stream().takeWhile(row -> row.dueAt() <= now);
  }

  /** Appends the due events that staged ones must follow, and returns the keys with too many. */
  private Set<Long> appendDueOfStagedKeys(long token, long now) {
    if (tables.staged.isEmpty() || due(now).findAny().isEmpty()) {
      return Set.of();
    }
    Set<Long> keys = tables.staged.values().stream().map(Tables.Waiting::keyHash).collect(toSet());
    Set<Long> crowded = new HashSet<>();
    due(now)
        .filter(row -> keys.contains(row.keyHash()))
        .collect(groupingBy(Tables.Waiting::keyHash))
        .forEach(
            (key, rows) -> {
              if (rows.size() > LogStore.dueShare(keys.size())) {
                crowded.add(key);
              } else {
                rows.forEach(row -> appendDelayed(row, token));
              }
            });
    return crowded;
  }

  private void appendDelayed(Tables.Waiting row, long token) {
    tables.delayed.remove(row);
    append(row, token);
  }

  private void admit(Tables.Waiting row, long token, long now, Duration dedupWindow) {
    String identity = row.staged().identity();
    if (identity != null) {
      if (tables.givenIds.getOrDefault(identity, Long.MIN_VALUE) > now - dedupWindow.toMillis()) {
        tables.duplicates.add(row.staged());
        return;
      }
      tables.givenIds.put(identity, now);
    }
    if (row.dueAt() > now) {
      tables.delayed.add(row);
    } else {
      append(row, token);
    }
  }

  private void append(Tables.Waiting row, long token) {
    var logged =
        new Logged(tables.end.position() + 1, token, row.publishedAt(), row.staged().event());
    tables.log.put(logged.position(), new Tables.LogRow(logged, tables.now()));
    tables.end = logged.mark();
  }

  @Override
  public List<Logged> read(long after, long upTo, int maxBytes) {
    synchronized (tables) {
      List<Logged> page = new ArrayList<>();
      long bytes = 0;
      for (Tables.LogRow row : tables.log.subMap(after, false, upTo, true).values()) {
        if (bytes >= maxBytes) {
          break;
        }
        page.add(row.logged());
        bytes += row.logged().event().payload().length;
      }
      return page;
    }
  }

  @Override
  public Optional<Mark> markAt(long position) {
    return tables.read(() -> tables.markAt(position));
  }

  @Override
  public boolean purge(Duration retention) {
    synchronized (tables) {
      long passed =
          tables.consumers.values().stream()
              .flatMap(consumer -> consumer.cursors.values().stream())
              .mapToLong(row -> row.cursor.position())
              .min()
              .orElse(Long.MAX_VALUE);
      Mark before = tables.floor;
      tables.floor =
          tables.log.headMap(passed, true).values().stream()
              .limit(PAGE)
              .takeWhile(row -> row.loggedAt() <= tables.now() - retention.toMillis())
              .map(row -> row.logged().mark())
              .reduce(before, (first, last) -> last);
      tables.log.headMap(tables.floor.position(), true).clear();
      return !tables.floor.equals(before);
    }
  }

  @Override
  public boolean forgetIds(Duration dedupWindow) {
    return tables.read(
        () ->
            tables
                .givenIds
                .values()
                .removeIf(seenAt -> seenAt <= tables.now() - dedupWindow.toMillis()));
  }

  @Override
  public long erasures() {
    return tables.read(() -> tables.erasures);
  }
}

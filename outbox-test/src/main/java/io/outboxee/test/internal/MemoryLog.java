package io.outboxee.test.internal;

import io.outboxee.spi.Logged;
import io.outboxee.spi.Mark;
import io.outboxee.spi.store.LogStore;
import io.outboxee.spi.store.LogStore.Head;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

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
      for (int moved = 0; moved < PAGE; moved++) {
        if (!tables.delayed.isEmpty() && tables.delayed.element().dueAt() <= now) {
          append(tables.delayed.remove(), token);
        } else if (tables.staged.isEmpty()) {
          long after = seen.position();
          return new Pass(tables.head(seen), false, read(after, after + PAGE, readBytes));
        } else {
          admit(tables.staged.pollFirstEntry().getValue(), token, now, dedupWindow);
        }
      }
      return new Pass(tables.head(seen), true);
    }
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
}

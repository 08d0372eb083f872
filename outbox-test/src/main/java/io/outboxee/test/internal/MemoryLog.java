package io.outboxee.test.internal;

import io.outboxee.spi.Logged;
import io.outboxee.spi.Mark;
import io.outboxee.spi.store.LogStore;
import io.outboxee.spi.store.LogStore.Head;
import io.outboxee.support.Sequencing;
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
      Pass pass =
          Sequencing.pass(
              new MemoryPassRows(tables, seen, token, tables.now()), token, dedupWindow);
      long after = seen.position();
      return new Pass(pass.head(), pass.again(), read(after, after + PAGE, readBytes));
    }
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

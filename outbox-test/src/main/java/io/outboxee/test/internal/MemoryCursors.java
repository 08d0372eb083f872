package io.outboxee.test.internal;

import static java.util.Objects.requireNonNull;

import io.outboxee.EventReport.State;
import io.outboxee.spi.Mark;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.Checkpoint;
import io.outboxee.spi.store.Checkpoint.Change;
import io.outboxee.spi.store.Cursor;
import io.outboxee.spi.store.CursorStore;
import io.outboxee.spi.store.CursorStore.Progress;
import io.outboxee.spi.store.CursorStore.Tally;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The cursors in memory. */
record MemoryCursors(Tables tables) implements CursorStore {

  @Override
  public List<Cursor> claim(long consumer, Set<Integer> partitions, long node, long epoch) {
    synchronized (tables) {
      List<Cursor> claimed = new ArrayList<>();
      for (Tables.CursorRow row : tables.consumer(consumer).cursors.values()) {
        if (partitions.contains(row.cursor.partition())) {
          row.cursor
              .claimedBy(node, epoch, row.owner, tables.nodes.keySet())
              .ifPresent(
                  cursor -> {
                    row.cursor = cursor;
                    row.owner = OptionalLong.of(node);
                    claimed.add(cursor);
                  });
        }
      }
      return claimed;
    }
  }

  @Override
  public List<Checkpoint> save(Mark seen, List<Checkpoint> checkpoints) {
    synchronized (tables) {
      if (!tables.head(seen).continues()) {
        return checkpoints;
      }
      List<Checkpoint> refused = new ArrayList<>();
      for (Checkpoint checkpoint : checkpoints) {
        Tables.ConsumerRow consumer = tables.consumer(checkpoint.from().consumer());
        Tables.CursorRow row = consumer.cursors.get(checkpoint.from().partition());
        switch (checkpoint.against(row == null ? null : row.cursor, tables.log.keySet())) {
          case SAVE -> {
            move(requireNonNull(row), checkpoint);
            changeParked(consumer, checkpoint);
          }
          case REFUSE -> refused.add(checkpoint);
          case REPEAT -> {}
        }
      }
      return refused;
    }
  }

  private void move(Tables.CursorRow row, Checkpoint checkpoint) {
    row.cursor = checkpoint.to();
    row.delivered += checkpoint.delivered();
    if (checkpoint.active()) {
      row.activeAt = OptionalLong.of(tables.now());
    }
    if (checkpoint.release()) {
      tables.revise(() -> row.owner = OptionalLong.empty());
    }
  }

  private void changeParked(Tables.ConsumerRow consumer, Checkpoint checkpoint) {
    checkpoint
        .newlyParked()
        .forEach(position -> consumer.park(requireNonNull(tables.log.get(position))));
    if (checkpoint.receipts()) {
      consumer
          .receipts
          .subMap(checkpoint.from().position(), false, checkpoint.position(), true)
          .entrySet()
          .removeIf(
              receipt ->
                  receipt.getValue() == checkpoint.from().partition()
                      && !consumer.parked.containsKey(receipt.getKey()));
    }
    for (Change change : checkpoint.changes()) {
      Tables.ParkedRow row = consumer.parked.get(change.position());
      if (change.position() > checkpoint.position()) {
        consumer.receipts.put(change.position(), checkpoint.from().partition());
      } else if (change.state() == State.FINISHED) {
        consumer.unpark(change.position());
      } else if (row != null && change.state() != State.HELD) {
        recordAttempt(row, change);
      }
    }
  }

  private void recordAttempt(Tables.ParkedRow row, Change change) {
    if (!row.logged.event().topic().equals(StoredEvent.ERASED)
        && change.replaces(row.attempts, !row.error.isEmpty())) {
      row.attempts = change.attempts();
      row.deaths = change.deaths();
      row.dead = change.state() == State.DEAD;
      row.dueAt = tables.now() + change.delay();
      row.error = change.state() == State.RUNNING ? row.error : change.error();
    }
  }

  @Override
  public Map<Integer, Set<Long>> receiptsAhead(long consumer) {
    synchronized (tables) {
      List<Progress> cursors = progress(consumer);
      return tables.consumer(consumer).receipts.entrySet().stream()
          .filter(receipt -> receipt.getKey() > cursors.get(receipt.getValue()).position())
          .collect(
              Collectors.groupingBy(
                  Map.Entry::getValue, Collectors.mapping(Map.Entry::getKey, Collectors.toSet())));
    }
  }

  @Override
  public List<Cursor> ownedBy(long node) {
    return tables.read(
        () ->
            tables.consumers.values().stream()
                .flatMap(consumer -> consumer.cursors.values().stream())
                .filter(row -> row.owner.equals(OptionalLong.of(node)))
                .map(row -> row.cursor)
                .toList());
  }

  @Override
  public List<Progress> progress(long consumer) {
    return tables.read(
        () ->
            tables.consumer(consumer).cursors.values().stream()
                .map(
                    row ->
                        new Progress(
                            row.cursor.position(), ownerName(row), row.activeAt, row.delivered))
                .toList());
  }

  private @Nullable String ownerName(Tables.CursorRow row) {
    Tables.Node node = row.owner.isPresent() ? tables.nodes.get(row.owner.getAsLong()) : null;
    return node == null ? null : node.name;
  }

  @Override
  public List<Tally> tally(long consumer, long after, long upTo) {
    synchronized (tables) {
      List<Progress> progress = progress(consumer);
      Map<List<Object>, Tally> tallies = new LinkedHashMap<>();
      for (Tables.LogRow row : tables.log.subMap(after, false, upTo, true).values()) {
        StoredEvent event = row.logged().event();
        boolean pending = row.logged().position() > progress.get(event.partition()).position();
        tallies.merge(
            List.of(event.partition(), event.kind(), event.topic()),
            new Tally(
                event.partition(),
                event.kind(),
                event.topic(),
                1,
                pending ? 1 : 0,
                pending ? tables.now() - row.loggedAt() : 0),
            (sum, one) ->
                new Tally(
                    sum.partition(),
                    sum.kind(),
                    sum.topic(),
                    sum.total() + 1,
                    sum.pending() + one.pending(),
                    Math.max(sum.oldestAge(), one.oldestAge())));
      }
      return List.copyOf(tallies.values());
    }
  }
}

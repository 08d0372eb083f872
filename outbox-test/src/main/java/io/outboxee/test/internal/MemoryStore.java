package io.outboxee.test.internal;

import io.outboxee.spi.Mark;
import io.outboxee.spi.Staged;
import io.outboxee.spi.store.ConsumerStore;
import io.outboxee.spi.store.CursorStore;
import io.outboxee.spi.store.LogStore;
import io.outboxee.spi.store.OperatorSession;
import io.outboxee.spi.store.ParkedStore;
import io.outboxee.spi.store.RepairStore;
import io.outboxee.spi.store.SchemaStore;
import io.outboxee.spi.store.SearchStore;
import io.outboxee.spi.store.Session;
import io.outboxee.spi.store.Store;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;

/** A store in memory, on a clock of epoch milliseconds that its owner supplies. */
public final class MemoryStore implements Store {

  private final Tables tables;
  private final CurrentTransaction current = new CurrentTransaction();

  /** An empty store. */
  public MemoryStore(LongSupplier clock) {
    this.tables = new Tables(clock);
  }

  /** Begins a transaction, which is current only while it runs work. */
  public MemoryTransaction begin() {
    return new MemoryTransaction(tables, current);
  }

  /** The transaction that the caller runs in. */
  public MemoryTransaction current() {
    return current
        .get()
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "No transaction is active. In a test, publish inside TestOutbox.inTransaction."));
  }

  /** Runs work in the caller's transaction, or else in a new one. */
  public void joinOrBegin(Runnable work) {
    current.get().ifPresentOrElse(outer -> outer.join(work), () -> begin().commitAfter(work::run));
  }

  /** Runs work that has no part in the caller's transaction. */
  public void outsideTransaction(Runnable work) {
    current.runIn(null, work::run);
  }

  /** Moves all that is staged on, as another node might. */
  public void sequence(Duration dedupWindow) {
    var log = new MemoryLog(tables);
    while (log.hasStaged()) {
      log.sequence(Mark.START, 0, dedupWindow, 0);
    }
  }

  /** Whether the sequencer has dropped this event for its given id. */
  public boolean wasDuplicate(Staged event) {
    return tables.read(() -> tables.duplicates.contains(event));
  }

  /** The ids of the nodes that have joined, and have neither left nor been evicted. */
  public Set<Long> nodes() {
    return tables.read(() -> Set.copyOf(tables.nodes.keySet()));
  }

  /** The milliseconds until the next delayed event or retry falls due, if one will. */
  public OptionalLong nextDueIn() {
    return tables.read(
        () ->
            LongStream.concat(
                    tables.delayed.stream().mapToLong(Tables.Waiting::dueAt),
                    tables.consumers.values().stream()
                        .flatMap(Tables.ConsumerRow::owed)
                        .mapToLong(row -> row.dueAt))
                .map(dueAt -> dueAt - tables.now())
                .filter(wait -> wait > 0)
                .min());
  }

  /** Makes up for a jump of the clock: no lease runs out, and every node looks at what is due. */
  public void renewLeases(Duration jump) {
    tables.revise(
        () -> tables.nodes.values().forEach(node -> node.expiresAt += jump.toMillis() + 1));
  }

  @Override
  public void stage(Staged event, Runnable afterCommit) {
    current().stage(event, afterCommit);
  }

  /** Memory has no savepoints, so this only needs a transaction. */
  @Override
  public void flush() {
    current();
  }

  @Override
  public void transact(Work work) throws Exception {
    MemoryTransaction transaction = begin();
    transaction.commitAfter(() -> work.run(transaction));
  }

  @Override
  public Session session() {
    return operatorSession();
  }

  @Override
  public OperatorSession operatorSession() {
    return new MemorySession(
        new MemoryLog(tables),
        new MemoryConsumers(tables),
        new MemoryCursors(tables),
        new MemoryParked(tables),
        new MemorySchemas(tables),
        new MemorySearch(tables),
        new MemoryRepairs(tables));
  }

  private record MemorySession(
      LogStore log,
      ConsumerStore consumers,
      CursorStore cursors,
      ParkedStore parked,
      SchemaStore schemas,
      SearchStore search,
      RepairStore repairs)
      implements OperatorSession {

    @Override
    public void prepare(boolean migrate) {}

    @Override
    public boolean hasSignals() {
      return false;
    }

    @Override
    public boolean awaitSignal(long millis) {
      return false;
    }

    @Override
    public boolean hasFailed() {
      return false;
    }

    @Override
    public void close() {}
  }
}

package io.outboxee.test.internal;

import io.outboxee.spi.Staged;
import io.outboxee.spi.store.Receipts;
import io.outboxee.spi.store.StoreException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A transaction of a {@link MemoryStore}, for one thread at a time. */
public final class MemoryTransaction implements Receipts {

  private final Tables tables;
  private final CurrentTransaction current;
  private final List<Runnable> writes = new ArrayList<>();
  private final List<Receipt> receipts = new ArrayList<>();
  private final Set<Runnable> afterCommit = new LinkedHashSet<>();
  private @Nullable RuntimeException doomedBy;

  MemoryTransaction(Tables tables, CurrentTransaction current) {
    this.tables = tables;
    this.current = current;
  }

  /** Code that may throw. */
  @FunctionalInterface
  public interface Work<E extends Exception> {
    /** Runs it. */
    void run() throws E;
  }

  /** Runs work as a part of this transaction. */
  public <E extends Exception> void run(Work<E> work) throws E {
    current.runIn(this, work);
  }

  /** Runs work and commits, or rolls back if it throws. */
  public <E extends Exception> void commitAfter(Work<E> work) throws E {
    try {
      run(work);
      if (doomedBy != null) {
        throw new IllegalStateException(
            "The transaction rolls back, because a part of it has thrown.", doomedBy);
      }
      commit();
    } finally {
      rollback();
    }
  }

  /** Runs work whose exception dooms this transaction, even if the caller catches it. */
  void join(Runnable work) {
    try {
      work.run();
    } catch (RuntimeException e) {
      doomedBy = e;
      throw e;
    }
  }

  /** Has something done exactly if this commits, in the same instant. */
  public void write(Runnable write) {
    writes.add(write);
  }

  void stage(Staged event, Runnable then) {
    var row = tables.read(() -> new Tables.Waiting(++tables.lastStagedId, event, tables.now()));
    write(() -> tables.staged.put(row.id(), row));
    afterCommit.add(then);
  }

  @Override
  public Set<Long> take(List<Receipt> wanted) {
    synchronized (tables) {
      Set<Long> taken = new HashSet<>();
      for (Receipt receipt : wanted) {
        Tables.ConsumerRow consumer = tables.consumer(receipt.cursor().consumer());
        long position = receipt.event().position();
        if (!consumer.receipts.containsKey(position)) {
          if (!consumer.locked.add(position)) {
            throw new StoreException("Another transaction holds the receipt", null);
          }
          receipts.add(receipt);
          write(() -> consumer.receipts.put(position, receipt.cursor().partition()));
          taken.add(position);
        }
      }
      if (!wanted.stream().allMatch(this::isCurrent)) {
        throw new StoreException("The partition has a new owner", null);
      }
      return taken;
    }
  }

  private boolean isCurrent(Receipt receipt) {
    Tables.ConsumerRow consumer = tables.consumer(receipt.cursor().consumer());
    Tables.CursorRow row = consumer.cursors.get(receipt.cursor().partition());
    long position = receipt.event().position();
    return row != null
        && row.cursor.epoch() == receipt.cursor().epoch()
        && tables
            .markAt(position)
            .or(
                () ->
                    Optional.ofNullable(consumer.parked.get(position))
                        .map(parked -> parked.logged.mark()))
            .equals(Optional.of(receipt.event()));
  }

  /** Nothing can abort a transaction in memory. */
  @Override
  public void confirm() {}

  /** Makes its writes visible. */
  public void commit() {
    List<Runnable> then = List.copyOf(afterCommit);
    synchronized (tables) {
      writes.forEach(Runnable::run);
      rollback();
    }
    then.forEach(Runnable::run);
  }

  /** Drops what it has not committed. */
  public void rollback() {
    synchronized (tables) {
      receipts.forEach(
          receipt ->
              tables
                  .consumer(receipt.cursor().consumer())
                  .locked
                  .remove(receipt.event().position()));
    }
    receipts.clear();
    writes.clear();
    afterCommit.clear();
  }
}

package io.outboxee.test.simulation;

import io.outboxee.contract.StoreFixture.Transaction;
import io.outboxee.test.internal.MemoryStore;
import io.outboxee.test.internal.MemoryTransaction;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.LongSupplier;

/** The store in memory, which is fast enough for thousands of seeds. */
public record MemoryDatabase(MemoryStore store) implements Database {

  public MemoryDatabase(LongSupplier clock) {
    this(new MemoryStore(clock));
  }

  @Override
  public Transaction begin() {
    return new Open(store.begin());
  }

  @Override
  public Transaction current() {
    return new Open(store.current());
  }

  /** A session in memory never joins a transaction. */
  @Override
  public <T> T outsideTransaction(Callable<T> work) throws Exception {
    return work.call();
  }

  @Override
  public Set<Long> nodes() {
    return store.nodes();
  }

  @Override
  public void close() {}

  private record Open(MemoryTransaction transaction) implements Transaction {
    @Override
    public void run(Runnable work) {
      transaction.run(work::run);
    }

    @Override
    public void flush() {}

    @Override
    public void commit() {
      transaction.commit();
    }

    @Override
    public void rollback() {
      transaction.rollback();
    }
  }
}

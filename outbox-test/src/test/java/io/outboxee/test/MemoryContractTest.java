package io.outboxee.test;

import io.outboxee.contract.StoreContract;
import io.outboxee.contract.StoreFixture;
import io.outboxee.test.internal.MemoryStore;
import io.outboxee.test.internal.MemoryTransaction;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

class MemoryContractTest extends StoreContract {

  @Override
  protected StoreFixture newFixture() {
    var skipped = new AtomicLong();
    return new Fixture(new MemoryStore(() -> System.currentTimeMillis() + skipped.get()), skipped);
  }

  private record Fixture(MemoryStore store, AtomicLong skipped) implements StoreFixture {

    @Override
    public void hastenDelayedEvents(Duration time) {
      skipped.addAndGet(time.toMillis());
    }

    @Override
    public Transaction begin() {
      MemoryTransaction transaction = store.begin();
      return new Transaction() {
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
      };
    }

    @Override
    public void close() {}
  }
}

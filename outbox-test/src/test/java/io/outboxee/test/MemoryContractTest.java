package io.outboxee.test;

import io.outboxee.contract.StoreContract;
import io.outboxee.contract.StoreFixture;
import io.outboxee.test.internal.MemoryStore;
import io.outboxee.test.internal.MemoryTransaction;

class MemoryContractTest extends StoreContract {

  @Override
  protected StoreFixture newFixture() {
    return new Fixture(new MemoryStore(System::currentTimeMillis));
  }

  private record Fixture(MemoryStore store) implements StoreFixture {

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

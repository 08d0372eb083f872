package io.outboxee.test;

import io.outboxee.contract.StoreContract;
import io.outboxee.contract.StoreFixture;
import io.outboxee.test.internal.MemoryStore;
import io.outboxee.test.simulation.MemoryDatabase;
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
      return new MemoryDatabase(store).begin();
    }

    @Override
    public void close() {}
  }
}

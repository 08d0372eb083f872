package io.outboxee.jpa.internal.jdbc;

import io.outboxee.contract.StoreContract;
import io.outboxee.contract.StoreFixture;

class H2ContractTest extends StoreContract {

  @Override
  protected StoreFixture newFixture() {
    return TestDatabase.H2.fixture(TestDatabase.H2.newSchema(), "events_");
  }
}

package io.outboxee.jpa.internal.jdbc;

import io.outboxee.contract.StoreContract;
import io.outboxee.contract.StoreFixture;

class PostgreSqlContractTest extends StoreContract {

  @Override
  protected StoreFixture newFixture() {
    return TestDatabase.POSTGRESQL.fixture(TestDatabase.POSTGRESQL.newSchema(), "events_");
  }
}

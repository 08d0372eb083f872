package io.outboxee.jpa.internal.jdbc;

class PostgreSqlContractTest extends ServerContract {

  PostgreSqlContractTest() {
    super(TestDatabase.POSTGRESQL);
  }
}

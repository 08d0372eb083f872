package io.outboxee.jpa.internal.jdbc;

class H2ContractTest extends DatabaseContract {

  H2ContractTest() {
    super(TestDatabase.H2);
  }
}

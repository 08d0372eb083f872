package io.outboxee.jpa.internal.jdbc;

import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(named = TestDatabase.URL_PROPERTY, matches = ".*")
class GivenContractTest extends ServerContract {

  GivenContractTest() {
    super(TestDatabase.GIVEN);
  }
}

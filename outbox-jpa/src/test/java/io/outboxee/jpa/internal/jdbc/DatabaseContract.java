package io.outboxee.jpa.internal.jdbc;

import io.outboxee.contract.StoreContract;
import io.outboxee.contract.StoreFixture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;

/** What the store must do on every database. */
abstract class DatabaseContract extends StoreContract {

  final TestDatabase database;

  DatabaseContract(TestDatabase database) {
    this.database = database;
  }

  @Override
  protected StoreFixture newFixture() {
    return database.fixture(database.newSchema(), "events_");
  }

  @AfterEach
  void dropSchemas() {
    database.dropSchemas();
  }

  @Nested
  class Migrations extends MigrationContract {
    Migrations() {
      super(DatabaseContract.this.database);
    }
  }
}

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

  @Nested
  class Transactions extends TransactionContract {
    Transactions() {
      super(
          DatabaseContract.this.database,
          DatabaseContract.this.database.fixture(DatabaseContract.this.database.newSchema(), ""));
    }
  }

  @Nested
  class Emptied extends EmptiedContract {
    Emptied() {
      super(
          DatabaseContract.this.database,
          DatabaseContract.this.database.fixture(DatabaseContract.this.database.newSchema(), ""));
    }
  }
}

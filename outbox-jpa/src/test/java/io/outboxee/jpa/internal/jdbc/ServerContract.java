package io.outboxee.jpa.internal.jdbc;

import org.junit.jupiter.api.Nested;

/** What the store must do on every database that nodes share. */
abstract class ServerContract extends DatabaseContract {

  ServerContract(TestDatabase database) {
    super(database);
  }

  @Nested
  class Locks extends LockContract {
    Locks() {
      super(ServerContract.this.database);
    }
  }
}

package io.outboxee.jpa.internal.jdbc;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.spi.store.Session;
import io.outboxee.spi.store.StoreException;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which errors fail a start, and which are an outage to wait out. */
class SqlErrorsTest {

  @ParameterizedTest
  @CsvSource({
    "28P01, 0, true, a wrong password",
    "3D000, 0, true, no such database",
    "42000, 1044, true, no right on a MySQL database",
    "S0001, 18456, true, a login that SQL Server refuses",
    "S0001, 15247, true, no right on SQL Server",
    "08001, 0, false, no server",
    "57P03, 0, false, PostgreSQL is starting",
    "25006, 0, false, a standby",
    "42000, 1203, false, too many connections of a MySQL account",
    "S0001, 40613, false, Azure SQL is moving the database",
    ", 0, false, an empty pool"
  })
  void onlyAnErrorThatNoRetryCuresIsARefusal(
      String state, int code, boolean permanent, String message) {
    var fromPool = new SQLException(message, new Exception(new SQLException(message, state, code)));
    try (var fixture =
            TestDatabase.fixture(
                () -> {
                  throw fromPool;
                },
                "",
                Map.of());
        Session session = fixture.store().session()) {
      assertThatThrownBy(() -> session.prepare(true))
          .isInstanceOf(permanent ? IllegalStateException.class : StoreException.class)
          .hasMessageContaining(message);
    }
  }
}

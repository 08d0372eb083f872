package io.outboxee.jpa.internal.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.spi.Settings;
import io.outboxee.spi.store.Session;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** What only H2 needs. It is public because H2 calls it. */
public class H2Test {

  private static final AtomicInteger CALLS = new AtomicInteger();

  /** Lies about being deterministic, to show whether a query has really run. */
  public static int call(int ignored) {
    return CALLS.incrementAndGet();
  }

  /** SQL Server's driver does that to a lock that times out. A lazy H2 does it to any error. */
  @Test
  void anErrorInPlaceOfARowThatNobodyReadsIsNotLost() {
    var database =
        new TestDatabase(() -> "jdbc:h2:mem:lazy;DB_CLOSE_DELAY=-1;LAZY_QUERY_EXECUTION=1", "", "");
    database.execute(
        "create view outbox_head as select 1 / (x - 1) as erasures from system_range(1, 1)");
    try (var fixture = database.fixture("", "");
        var connection =
            new KeptConnection(
                new Database(fixture.transactions().dataSource(), Settings.of(Map.of())))) {
      assertThatThrownBy(() -> connection.call(sql -> sql.named("erasures").run()))
          .hasMessageContaining("Division by zero");
    }
  }

  @Test
  void noQueryIsAnsweredFromAnEarlierResult() throws SQLException {
    var database = new TestDatabase(() -> "jdbc:h2:mem:results", "", "");
    String query = "select counted(x) from system_range(1, 1)";
    try (Connection connection = database.connect();
        var fixture = database.fixture("", "");
        Session session = fixture.store().session()) {
      database.execute(
          "create alias counted deterministic for '" + getClass().getName() + ".call'");
      assertThat(TestDatabase.texts(connection, query))
          .as("H2's default")
          .isEqualTo(TestDatabase.texts(connection, query));

      session.prepare(true);

      assertThat(TestDatabase.texts(connection, query))
          .isNotEqualTo(TestDatabase.texts(connection, query));
    }
  }
}

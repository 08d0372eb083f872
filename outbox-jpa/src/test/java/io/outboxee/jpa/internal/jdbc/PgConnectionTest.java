package io.outboxee.jpa.internal.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.outboxee.spi.Mark;
import io.outboxee.spi.Settings;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The settings and the locks of a connection that the library keeps on PostgreSQL. */
class PgConnectionTest {

  private static final TestDatabase DATABASE = TestDatabase.POSTGRESQL;

  private final String schema = DATABASE.scripted("outbox_");

  private KeptConnection keep(Callable<Connection> connections) {
    return new KeptConnection(
        new Database(
            new LocalTransactions(connections).dataSource(),
            Settings.of(Map.of("outbox.db-schema", schema))));
  }

  private static Connection serializable(boolean pooled) throws SQLException {
    Connection connection = DATABASE.connect();
    connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
    return pooled ? TestDatabase.throughPooler(connection) : connection;
  }

  @ParameterizedTest
  @CsvSource({"false, read committed", "true, serializable"})
  void transactionsReadCommittedAndASharedSessionKeepsItsLevel(boolean pooled, String session) {
    Sql.Work<List<String>> level =
        sql -> TestDatabase.texts(sql.connection(), "show transaction_isolation");
    try (KeptConnection kept = keep(() -> serializable(pooled))) {
      assertThat(kept.transact(level)).containsExactly("read committed");
      assertThat(kept.call(level)).containsExactly(session);
    }
  }

  @Test
  void aConnectionGoesBackWithWhatThePoolHadSet() throws SQLException {
    String settings =
        "select current_setting('statement_timeout'), current_setting('enable_seqscan')";
    try (Connection pooled = DATABASE.connect()) {
      TestDatabase.texts(pooled, "select set_config('statement_timeout', '77s', false)");
      try (KeptConnection kept =
          keep(() -> LocalTransactions.intercept(pooled, "close", stays -> {}))) {
        List<String> tuned = kept.call(sql -> TestDatabase.texts(sql.connection(), settings));
        assertThat(tuned).singleElement().asString().endsWith(" off").doesNotContain("77s");
      }
      assertThat(TestDatabase.texts(pooled, settings)).containsExactly("77s on");
    }
  }

  @Test
  void aNodeDoesNotGoOnWithoutTheLockOfAHeadThatWasReplacedWhileItWaited() throws SQLException {
    try (KeptConnection kept = keep(DATABASE::connect);
        Connection restore = DATABASE.connect();
        Statement statement = restore.createStatement()) {
      statement.execute(
          ("begin; with old as (delete from %1$s.outbox_head returning *)"
                  + " insert into %1$s.outbox_head select * from old")
              .formatted(schema));
      var locking =
          CompletableFuture.supplyAsync(() -> kept.transact(sql -> HeadRow.lock(sql, Mark.START)));
      await().until(() -> !DATABASE.texts("select pid from pg_locks where not granted").isEmpty());
      statement.execute("commit");

      assertThatThrownBy(locking::join).hasMessageContaining("was replaced");
      HeadRow next = kept.transact(sql -> HeadRow.lock(sql, Mark.START));
      assertThat(next.head().end()).isEqualTo(Mark.START);
    }
  }
}

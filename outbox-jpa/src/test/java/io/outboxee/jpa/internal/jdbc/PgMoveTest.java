package io.outboxee.jpa.internal.jdbc;

import static io.outboxee.jpa.internal.jdbc.TestDatabase.POSTGRESQL;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.contract.ContractPart;
import io.outboxee.contract.Samples;
import io.outboxee.spi.Staged;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The states in which logical replication leaves the tables, set by hand. */
class PgMoveTest extends ContractPart {

  private static final Instant DUE = Instant.parse("2999-01-01T00:00:00Z");

  private final String schema = ((TestDatabase.Fixture) fixture).schema();

  PgMoveTest() {
    super(POSTGRESQL.fixture(POSTGRESQL.newSchema(), ""));
  }

  private void delay(String... ids) {
    commit(
        Stream.of(ids)
            .map(id -> new Staged(Samples.event(id, "k"), DUE, false))
            .toArray(Staged[]::new));
    sequence();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 1000})
  void delayedEventsKeepTheirOrderWhenTheSequenceStartsOver(int firstId) {
    String restart = "alter table " + schema + ".outbox_delayed alter id restart with ";
    POSTGRESQL.execute(restart + firstId);
    delay("a", "b");
    POSTGRESQL.execute(restart + 1);

    delay("c", "d", "e");
    delay("f");
    delay("g", "h");

    assertThat(POSTGRESQL.texts("select event_id from " + schema + ".outbox_delayed order by id"))
        .containsExactly("a", "b", "c", "d", "e", "f", "g", "h");
  }

  @ParameterizedTest
  @ValueSource(longs = {3, 4_000_000_000L})
  void aConnectedNodeFindsRowsWithTheTransactionIdsOfAnotherCluster(long transactionId) {
    append("k", "a");
    commit(Samples.staged("b", "k"));
    POSTGRESQL.execute("update %s.outbox_staged set xact = '%d'".formatted(schema, transactionId));

    await().until(() -> session.log().hasStaged());

    assertThat(sequence().end().position()).isEqualTo(2);
  }
}

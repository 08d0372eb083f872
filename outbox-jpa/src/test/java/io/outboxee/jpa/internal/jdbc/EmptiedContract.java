package io.outboxee.jpa.internal.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.contract.ContractPart;
import io.outboxee.contract.Samples;
import io.outboxee.spi.Mark;
import io.outboxee.spi.store.LogStore;
import io.outboxee.spi.store.Session;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tables that were emptied, as an application's tests do between their cases. */
abstract class EmptiedContract extends ContractPart {

  private final TestDatabase database;
  private final String schema;

  EmptiedContract(TestDatabase database, TestDatabase.Fixture fixture) {
    super(fixture);
    this.database = database;
    this.schema = fixture.schema();
  }

  @BeforeEach
  void use() {
    register(Samples.registration("mail"));
  }

  private void truncate(List<String> tables) {
    tables.forEach(table -> database.execute("truncate table " + schema + ".outbox_" + table));
  }

  private void restart(boolean migrate) {
    try (var other = database.fixture(schema, "");
        Session starting = other.store().session()) {
      starting.prepare(migrate);
    }
  }

  @Test
  void aRunningNodeStartsAfreshWithWhatWasStagedSince() {
    append("k", "a", "b");
    Mark seen = sequence().end();
    truncate(TableNames.TABLES);
    commit(Samples.staged("c", "k"));

    LogStore.Pass pass = session.log().sequence(seen, 7, HOUR, 0);

    assertThat(pass.head().continues()).isFalse();
    assertThat(pass.head().end().position()).isOne();
    assertThat(session.log().read(0, 9, 1000).get(0).event().id()).isEqualTo("c");
    restart(false);
  }

  @Test
  void aNodeThatHasSeenNoEventNoticesToo() {
    Mark seen = sequence().end();
    truncate(TableNames.TABLES);

    assertThat(session.log().head(seen).continues()).isFalse();
  }

  @Test
  void aStartDoesSoEvenIfItMayNotMigrate() {
    append("k", "a", "b");
    truncate(TableNames.TABLES);
    commit(Samples.staged("c", "k"));

    restart(false);

    assertThat(database.texts("select position from " + schema + ".outbox_head"))
        .containsExactly("0");
    assertThat(sequence().end().position()).isOne();
  }

  @Test
  void theHistoryMayBeSparedOrBeEmptiedLast() {
    append("k", "a");
    truncate(TableNames.TABLES.stream().filter(table -> !table.equals("migration")).toList());
    assertThat(sequence().end().position()).isZero();

    truncate(List.of("migration"));
    restart(true);
  }

  @Test
  void aHeadThatIsLostAloneIsNotMadeUp() {
    append("k", "a");
    truncate(List.of("head"));

    assertThatThrownBy(this::sequence).hasMessageContaining("has lost its row");
    assertThatThrownBy(() -> restart(true))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContainingAll("has lost its row", "from a backup");
  }

  @Test
  void emptyTablesOfAnotherShapeAreRefused() {
    truncate(TableNames.TABLES);
    database.execute("alter table " + schema + ".outbox_log drop column lineage");

    assertThatThrownBy(() -> restart(true))
        .isInstanceOf(IllegalStateException.class)
        .message()
        .containsIgnoringCase("lineage");
    assertThat(database.texts("select version from " + schema + ".outbox_migration")).isEmpty();
  }
}

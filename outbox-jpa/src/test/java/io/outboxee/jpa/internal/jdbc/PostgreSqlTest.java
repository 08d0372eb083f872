package io.outboxee.jpa.internal.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.Durable;
import io.outboxee.EventReport.State;
import io.outboxee.contract.Samples;
import io.outboxee.contract.StoreFixture;
import io.outboxee.spi.Logged;
import io.outboxee.spi.Mark;
import io.outboxee.spi.Staged;
import io.outboxee.spi.store.Checkpoint;
import io.outboxee.spi.store.Cursor;
import io.outboxee.spi.store.Interest;
import io.outboxee.spi.store.LogStore;
import io.outboxee.spi.store.Receipts;
import io.outboxee.spi.store.Registration;
import io.outboxee.spi.store.Session;
import io.outboxee.spi.store.Store;
import io.outboxee.spi.store.StoreException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What only PostgreSQL's dialect does. */
class PostgreSqlTest {

  private static final TestDatabase DATABASE = TestDatabase.POSTGRESQL;
  private static final Duration HOUR = Duration.ofHours(1);

  private final String schema = DATABASE.newSchema();
  private final TestDatabase.Fixture fixture = DATABASE.fixture(schema, "");
  private final Session session = fixture.store().session();

  @BeforeEach
  void migrate() {
    session.prepare(true);
  }

  @AfterEach
  void close() {
    session.close();
    fixture.close();
  }

  private void commit(int events) {
    StoreFixture.Transaction transaction = fixture.begin();
    transaction.run(
        () ->
            IntStream.range(0, events)
                .forEach(i -> fixture.store().stage(Samples.staged("e", "k"), () -> {})));
    transaction.commit();
  }

  private Mark sequence() {
    LogStore.Pass pass;
    do {
      pass = session.log().sequence(Mark.START, 1, HOUR, 0);
    } while (pass.again());
    return pass.head().end();
  }

  @Test
  void anotherNodeIsSignalledOncePerBatch() {
    try (var other = DATABASE.fixture(schema, "");
        Session listener = other.store().session()) {
      assertThat(listener.hasSignals()).isTrue();
      listener.awaitSignal(1);
      commit(3);
      assertThat(listener.awaitSignal(1)).as("a signal from the business transaction").isFalse();
      sequence();
      assertThat(listener.awaitSignal(60_000)).isTrue();
      assertThat(listener.awaitSignal(1)).isFalse();
    }
  }

  @Test
  void aPassOverPlainEventsReadsThemInTheSameRequest() {
    commit(1);
    Mark seen = sequence();
    commit(3);

    LogStore.Pass pass = session.log().sequence(seen, 7, HOUR, 1 << 20);

    assertThat(pass.head().end()).isEqualTo(new Mark(4, 7));
    assertThat(pass.read())
        .extracting(Logged::mark)
        .containsExactly(new Mark(2, 7), new Mark(3, 7), new Mark(4, 7));
  }

  @Test
  void aPassDoesNotWalkOverTheRowsThatAnOldSnapshotKeeps() throws SQLException {
    Runnable backlog =
        () -> {
          commit(10_000);
          sequence();
        };
    String entries = "sum(idx_tup_read) from pg_stat_user_indexes";
    assertThat(costUnderASnapshot(backlog, entries, "outbox_staged")).isBetween(20L, 500L);
  }

  @Test
  void aPassDoesNotWalkOverTheVersionsOfTheHeadThatAnOldSnapshotKeeps() throws SQLException {
    String pages = "heap_blks_hit + heap_blks_read from pg_statio_user_tables";
    assertThat(costUnderASnapshot(() -> passes(2000), pages, "outbox_head")).isBetween(20L, 500L);
  }

  /** What 20 passes add to a count of a table, after a history that a snapshot keeps. */
  private long costUnderASnapshot(Runnable history, String count, String table)
      throws SQLException {
    try (Connection snapshot = DATABASE.connect();
        Statement statement = snapshot.createStatement()) {
      statement.execute("begin isolation level repeatable read; select pg_current_xact_id()");
      history.run();
      long before = read(count, table);
      passes(20);
      return read(count, table) - before;
    }
  }

  private void passes(int count) {
    for (int pass = 0; pass < count; pass++) {
      commit(1);
      sequence();
    }
  }

  /** Has the session report its counts, and reads one. */
  private long read(String count, String table) {
    return ((JdbcLog) session.log())
        .connection()
        .call(
            sql -> {
              try (Statement statement = sql.connection().createStatement()) {
                statement.execute("select pg_stat_force_next_flush()");
                ResultSet result =
                    statement.executeQuery(
                        "select %s where relid = '%s.%s'::regclass"
                            .formatted(count, schema, table));
                result.next();
                return result.getLong(1);
              }
            });
  }

  @Test
  void rowsThatARestoreBringsBackAreFoundDespiteTheirOldTransactionIds() {
    String staged = schema + ".outbox_staged";
    commit(2);
    DATABASE.execute("create table " + schema + ".dump as select * from " + staged);
    assertThat(sequence().position()).isEqualTo(2);
    DATABASE.execute(
        "truncate "
            + staged
            + "; insert into "
            + staged
            + " overriding system value select * from "
            + schema
            + ".dump");
    assertThat(sequence().position()).isEqualTo(4);
  }

  @Test
  void soAreThoseOfARestoreThatOnlyDeletesAndInserts() {
    commit(2);
    DATABASE.execute("create table %1$s.dump as table %1$s.outbox_staged".formatted(schema));
    Mark seen = sequence();
    DATABASE.execute(
        """
        delete from %1$s.outbox_log; update %1$s.outbox_head set position = 0, token = 0;
        insert into %1$s.outbox_staged overriding system value table %1$s.dump
        """
            .formatted(schema));
    assertThat(session.log().head(seen).continues()).isFalse();
    assertThat(sequence().position()).isEqualTo(2);
  }

  @Test
  void aDelayedEventIsNotInTheWayOfAStagedIdThatComesAgain() {
    var delayed = new Staged(Samples.event("e", "k"), Instant.now().plus(HOUR), false);
    for (int round = 0; round < 2; round++) {
      DATABASE.execute("truncate " + schema + ".outbox_staged restart identity");
      StoreFixture.Transaction transaction = fixture.begin();
      transaction.run(() -> fixture.store().stage(delayed, () -> {}));
      transaction.commit();
      sequence();
    }
    assertThat(DATABASE.texts("select id from " + schema + ".outbox_delayed")).hasSize(2);
  }

  /** The cursor of a new consumer, claimed by a live node. */
  private Cursor claim() {
    session
        .consumers()
        .register(
            List.of(
                new Registration(
                    "books",
                    List.of(),
                    Interest.of(List.of(), List.of()),
                    Durable.From.OLDEST_RETAINED,
                    false)));
    session.consumers().join(1, "node", HOUR);
    return session.cursors().claim(session.consumers().all().get(0).id(), Set.of(0), 1, 1).get(0);
  }

  @Test
  void aCheckpointThatParksARowDeletedByHandIsRefused() {
    commit(2);
    Mark end = sequence();
    var waiting = new Checkpoint.Change(1, 0, State.HELD, 0, 0, 0, "");
    var checkpoint = new Checkpoint(claim(), 2, List.of(waiting), 0, true, false, true);
    DATABASE.execute("delete from " + schema + ".outbox_log where position = 1");

    assertThat(session.cursors().save(end, List.of(checkpoint))).containsExactly(checkpoint);
  }

  @Test
  void anAbortedTransactionDoesNotCommit() throws Exception {
    commit(1);
    var wanted = List.of(new Receipts.Receipt(claim(), sequence()));
    Store.Work aborted =
        receipts -> {
          receipts.take(wanted);
          CompletableFuture.runAsync(receipts::abort).join();
        };

    assertThatThrownBy(() -> fixture.store().transact(aborted)).hasStackTraceContaining("closed");
  }

  @Test
  void aSwallowedSqlErrorIsNoSuccess() {
    commit(1);
    Mark event = sequence();
    Cursor cursor = claim();
    assertThatThrownBy(
            () ->
                fixture
                    .store()
                    .transact(
                        receipts -> {
                          receipts.take(List.of(new Receipts.Receipt(cursor, event)));
                          try (Statement statement =
                              fixture
                                  .transactions()
                                  .dataSource()
                                  .getConnection()
                                  .createStatement()) {
                            ResultSet settings =
                                statement.executeQuery(
                                    "select current_setting('lock_timeout') || current_setting('enable_seqscan')");
                            assertThat(settings.next() ? settings.getString(1) : "")
                                .as("the application's own settings")
                                .isEqualTo("0on");
                            assertThatThrownBy(() -> statement.execute("select 1 / 0"))
                                .isInstanceOf(SQLException.class);
                          }
                          receipts.confirm();
                        }))
        .hasMessageContaining("It may have caught an SQL error");
  }

  @Test
  void aFailedWriteFailsTheBusinessTransaction() {
    DATABASE.execute("alter table " + schema + ".outbox_staged add check (false)");
    StoreFixture.Transaction transaction = fixture.begin();
    transaction.run(
        () -> {
          assertThatThrownBy(
                  () ->
                      IntStream.range(0, 2000)
                          .forEach(i -> fixture.store().stage(Samples.staged("e", "k"), () -> {})))
              .isInstanceOf(StoreException.class)
              .hasMessageContaining("its transaction rolls back");
          assertThat(fixture.transactions().getRollbackOnly()).isTrue();
        });
    transaction.rollback();
  }
}

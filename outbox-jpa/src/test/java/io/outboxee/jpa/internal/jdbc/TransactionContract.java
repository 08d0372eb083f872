package io.outboxee.jpa.internal.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.outboxee.contract.ContractPart;
import io.outboxee.contract.Samples;
import io.outboxee.contract.StoreFixture;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Events stay with their rows when a part of the business transaction is undone. */
abstract class TransactionContract extends ContractPart {

  private final TestDatabase database;
  private final TestDatabase.Fixture sql;
  private final String accounts;

  TransactionContract(TestDatabase database, TestDatabase.Fixture fixture) {
    super(fixture);
    this.database = database;
    this.sql = fixture;
    this.accounts = fixture.schema() + ".account";
  }

  private void stage(int events) {
    IntStream.range(0, events).forEach(i -> store.stage(Samples.staged("e", "k"), () -> {}));
  }

  private void execute(String statement) {
    LocalTransactions.unchecked(
        () -> {
          try (Statement plain =
              sql.transactions().dataSource().getConnection().createStatement()) {
            return plain.execute(statement);
          }
        });
  }

  private void undo(Runnable work) {
    boolean sqlServer = database.kind().equals("sqlserver");
    execute(sqlServer ? "save transaction part" : "savepoint part");
    work.run();
    execute(sqlServer ? "rollback transaction part" : "rollback to savepoint part");
  }

  private void commitAfter(Runnable work) {
    StoreFixture.Transaction transaction = fixture.begin();
    try {
      transaction.run(work);
    } catch (RuntimeException | AssertionError e) {
      transaction.rollback();
      throw e;
    }
    transaction.commit();
  }

  private long logged() {
    return sequence().end().position();
  }

  @Test
  void aLargeTransactionCommitsWhole() {
    commitAfter(() -> stage(3500));

    assertThat(logged()).isEqualTo(3500);
  }

  @ParameterizedTest
  @ValueSource(ints = {500, 1500})
  void aSavepointThatTakesEarlierEventsWithItFailsTheCommit(int before) {
    Runnable work =
        () -> {
          stage(before);
          undo(() -> stage(1000));
          stage(1000);
        };

    assertThatThrownBy(() -> commitAfter(work)).hasMessageContaining("Outbox.flush()");
    assertThat(logged()).isZero();
  }

  @Test
  void afterAFlushEventsFollowSavepoints() {
    commitAfter(
        () -> {
          stage(1500);
          store.flush();
          undo(() -> stage(3));
          stage(2);
        });

    assertThat(logged()).isEqualTo(1502);
  }

  @Test
  void aFlushNeedsATransaction() {
    assertThatThrownBy(store::flush).hasMessageContaining("No transaction is active");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aDeadlockThatWasSwallowedFailsTheCommit(int events) {
    createAccounts();
    commitAfter(() -> stage(1));

    assertThatThrownBy(() -> commitAfter(() -> stageAndLoseADeadlock(events)))
        .hasMessageContaining("as after a deadlock");
    assertThat(logged()).isOne();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void otherErrorsAndEarlierDeadlocksDoNot(int events) {
    createAccounts();
    StoreFixture.Transaction victim = fixture.begin();
    victim.run(() -> stageAndLoseADeadlock(events));
    victim.rollback();
    commitAfter(() -> stage(events));

    for (String wrong : new String[] {"insert into " + accounts + " values (1, 0)", "nonsense"}) {
      commitAfter(
          () -> {
            assertThatThrownBy(() -> execute(wrong)).hasCauseInstanceOf(SQLException.class);
            stage(events);
          });
    }

    assertThat(logged()).isEqualTo(3L * events);
  }

  /** PostgreSQL refuses all further statements of a transaction that has had an error. */
  private void createAccounts() {
    assumeTrue(database.kind().matches("mysql|mariadb|sqlserver"));
    database.execute(
        "create table %1$s (id int primary key, total int); insert into %1$s values (1, 0), (2, 0), (3, 0), (4, 0)"
            .formatted(accounts));
  }

  /** The other transaction has written more, so this one is the victim whoever waits first. */
  private void stageAndLoseADeadlock(int events) {
    String book = "update " + accounts + " set total = total + 1 where id ";
    execute(book + "= 1");
    stage(events);
    LocalTransactions.unchecked(
        () -> {
          try (Connection other = database.connect();
              Statement statement = other.createStatement()) {
            other.setAutoCommit(false);
            for (int id = 2; id <= 4; id++) {
              statement.execute(book + "= " + id);
            }
            var waiting =
                CompletableFuture.supplyAsync(
                    () -> LocalTransactions.unchecked(() -> statement.execute(book + "= 1")));
            assertThatThrownBy(() -> execute(book + "= 2")).hasMessageContaining("eadlock");
            waiting.join();
            other.rollback();
            return other;
          }
        });
  }
}

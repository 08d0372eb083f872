package io.outboxee.jpa.internal.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.EventReport.State;
import io.outboxee.contract.ContractPart;
import io.outboxee.contract.Samples;
import io.outboxee.spi.Mark;
import io.outboxee.spi.store.Checkpoint;
import io.outboxee.spi.store.Cursor;
import io.outboxee.spi.store.OperatorSession;
import io.outboxee.spi.store.Receipts.Receipt;
import io.outboxee.spi.store.Session;
import io.outboxee.spi.store.StoreException;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/**
 * Who waits for whom. Each test does something while a transaction is open and waiting for it, so a
 * wait for that transaction's locks can only end in an error.
 */
abstract class LockContract extends ContractPart {

  private static final String KEY = "k";

  private final TestDatabase database;
  private final String schema;
  private final long consumer = register(Samples.registration("mail"));
  private final Cursor cursor = claim(consumer, KEY, NODE).get(0);

  LockContract(TestDatabase database) {
    this(database, database.newSchema());
  }

  private LockContract(TestDatabase database, String schema) {
    super(database.fixture(schema, ""));
    this.database = database;
    this.schema = schema;
    append(KEY, "a", "b", "c");
  }

  /** Has another node do some work, and stops it before each of its commits to do something. */
  private void beforeEachCommit(String lease, Runnable meanwhile, Consumer<OperatorSession> work) {
    try (var other =
            TestDatabase.fixture(
                () ->
                    LocalTransactions.intercept(
                        database.connect(),
                        "commit",
                        connection -> {
                          meanwhile.run();
                          connection.commit();
                        }),
                schema,
                Map.of("outbox.lease", lease));
        OperatorSession node = other.store().operatorSession()) {
      work.accept(node);
    }
  }

  private List<Receipt> receipts(long... positions) {
    return LongStream.of(positions)
        .mapToObj(position -> new Receipt(cursor, session.log().markAt(position).orElseThrow()))
        .toList();
  }

  private void whileHolding(List<Receipt> wanted, Runnable meanwhile) {
    LocalTransactions.unchecked(
        () -> {
          store.transact(
              receipts -> {
                receipts.take(wanted);
                CompletableFuture.runAsync(meanwhile).join();
                receipts.confirm();
              });
          return wanted;
        });
  }

  @Test
  void neitherAPublisherNorAConsumerWaitsForTheLibrary() {
    var commits = new AtomicInteger();
    List<Receipt> last = receipts(3);
    commit(Samples.staged("first", KEY));
    beforeEachCommit(
        "1m",
        () -> {
          commit(Samples.staged("during " + commits.incrementAndGet(), KEY));
          LocalTransactions.unchecked(
              () -> {
                store.transact(receipts -> receipts.take(last));
                return last;
              });
        },
        node -> {
          node.log().sequence(Mark.START, 1, HOUR, 0);
          node.cursors()
              .save(
                  Mark.START,
                  List.of(
                      new Checkpoint(
                          cursor, 2, List.of(change(1, KEY, State.DEAD)), 1, true, false, true)));
          node.repairs().discard(consumer, 1);
          node.consumers().register(List.of(Samples.registration("another")));
        });
    assertThat(commits.get()).isGreaterThanOrEqualTo(3);
    assertThat(sequence().end().position()).isEqualTo(4 + commits.get());
  }

  @Test
  void theLibraryWaitsForNoConsumer() {
    whileHolding(receipts(1), () -> {});
    whileHolding(
        receipts(1, 2, 3),
        () -> {
          advance(cursor, 2, change(2, KEY, State.DEAD));
          assertThat(session.repairs().discard(consumer, 2)).isTrue();
          session.consumers().leave(NODE);
          assertThat(claim(consumer, KEY, 2)).hasSize(1);
          session.consumers().leave(2);
          assertThat(session.consumers().remove(consumer)).isTrue();
        });
  }

  @Test
  void consumersOfNeighbouringEventsDoNotWaitForEachOther() {
    List<Receipt> between = receipts(2);
    whileHolding(receipts(1, 3), () -> whileHolding(between, () -> {}));
  }

  @Test
  void deliveryDoesNotWaitWhileARemovedConsumersEventsAreDeleted() {
    advance(cursor, 2, change(2, KEY, State.DEAD));
    long other = register(Samples.registration("other"));
    session.consumers().remove(consumer);
    beforeEachCommit(
        "1m",
        () -> {
          append(KEY, "d");
          advance(claim(other, KEY, NODE).get(0), 4, change(4, KEY, State.DEAD));
        },
        node -> assertThat(node.repairs().deleteLeftovers(consumer, Long.MAX_VALUE)).isOne());
    assertThat(session.search().standing(other, 4)).isPresent();
  }

  @Test
  void aFrozenNodeLosesItsLocks() {
    commit(Samples.staged("d", KEY));
    assertThatThrownBy(
            () ->
                beforeEachCommit(
                    "2s",
                    () ->
                        await()
                            .ignoreExceptionsInstanceOf(StoreException.class)
                            .until(() -> sequenceWithShortLease() == 4),
                    node -> node.repairs().setPaused(consumer, true)))
        .isInstanceOf(StoreException.class);
    assertThat(entry("mail").paused()).isFalse();
  }

  private long sequenceWithShortLease() {
    try (var other = TestDatabase.fixture(database::connect, schema, Map.of("outbox.lease", "2s"));
        OperatorSession node = other.store().operatorSession()) {
      node.consumers().evict();
    }
    return sequence().end().position();
  }

  @Test
  void aClaimPassesOverCursorsThatAreLocked() {
    session.consumers().join(2, "second", HOUR);
    Set<Integer> free = Set.of((cursor.partition() + 1) % 16);
    beforeEachCommit(
        "1m",
        () -> assertThat(session.cursors().claim(consumer, free, NODE, 7)).isEmpty(),
        node -> assertThat(node.cursors().claim(consumer, free, 2, 8)).hasSize(1));
  }

  @Test
  void aStartWithNothingNewWaitsForNoTransaction() {
    var business = open(Samples.staged("open", KEY));
    beforeEachCommit(
        "1m",
        () -> {
          try (var starting = database.fixture(schema, "");
              Session node = starting.store().session()) {
            node.prepare(true);
            node.consumers().register(List.of(Samples.registration("mail")));
          }
        },
        node -> node.consumers().join(2, "second", Duration.ofHours(1)));
    business.commit();
  }

  @Test
  void aConnectionGoesBackToThePoolAsItCame() throws Exception {
    String settings =
        switch (database.kind()) {
          case "postgresql" ->
              "select name, setting from pg_settings where name not like 'outbox.%'";
          case "sqlserver" -> "select @@lock_timeout, @@options, iif(context_info() > 0x00, 1, 0)";
          default ->
              "show session variables where variable_name not rlike 'timestamp|seed|gtid|insert_id|identity|_count|statement_id'";
        };
    try (Connection pooled = database.connect();
        var other =
            TestDatabase.fixture(
                () -> LocalTransactions.intercept(pooled, "close", connection -> {}),
                schema,
                Map.of("outbox.table-prefix", "other_"))) {
      List<String> before = TestDatabase.texts(pooled, settings);
      try (Session node = other.store().session()) {
        node.prepare(true);
        node.consumers().register(List.of(Samples.registration("mail")));
        assertThat(TestDatabase.texts(pooled, settings)).isNotEqualTo(before);
      }
      assertThatThrownBy(
              () ->
                  other
                      .store()
                      .transact(
                          receipts -> receipts.take(List.of(new Receipt(cursor, Mark.START)))))
          .hasMessageContaining("new owner");
      pooled.setAutoCommit(true);
      assertThat(TestDatabase.texts(pooled, settings)).containsExactlyElementsOf(before);
    }
  }
}

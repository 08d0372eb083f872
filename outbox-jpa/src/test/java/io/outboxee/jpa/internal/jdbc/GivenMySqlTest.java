package io.outboxee.jpa.internal.jdbc;

import static io.outboxee.jpa.internal.jdbc.TestDatabase.GIVEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.EventReport.State;
import io.outboxee.contract.ContractPart;
import io.outboxee.contract.Samples;
import io.outboxee.spi.Staged;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.Checkpoint;
import io.outboxee.spi.store.Cursor;
import io.outboxee.spi.store.Session;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** What only MariaDB and MySQL need. */
@EnabledIfSystemProperty(named = TestDatabase.URL_PROPERTY, matches = "jdbc:(mariadb|mysql):.*")
class GivenMySqlTest extends ContractPart {

  GivenMySqlTest() {
    super(GIVEN.fixture(GIVEN.newSchema(), ""));
  }

  @AfterAll
  static void dropSchemas() {
    GIVEN.dropSchemas();
  }

  /** Drivers send two characters for a zero byte. */
  @Test
  void theLargestInsertFitsTheDefaultPacket() {
    commit(sized((1 << 20) - 10_000), sized(4 << 20));
    sequence();
    assertThat(session.log().read(1, 2, 1).get(0).event().payload()).hasSize(4 << 20);
  }

  private static Staged sized(int bytes) {
    return new Staged(
        new StoredEvent("id", Samples.KIND, "t", null, 1, Map.of(), new byte[bytes]), null, false);
  }

  @Test
  void aPacketThatIsTooSmallForThePayloadIsRefusedAtTheStart() {
    try (var other =
            TestDatabase.fixture(
                GIVEN::connect, GIVEN.newSchema(), Map.of("outbox.max-payload", "64 MiB"));
        Session starting = other.store().session()) {
      assertThatThrownBy(() -> starting.prepare(true))
          .isInstanceOf(IllegalStateException.class)
          .hasMessageContainingAll("max_allowed_packet is", "lower outbox.max-payload");
    }
  }

  @Test
  void theWorkForOneKeyDoesNotGrowWithTheLogOrWhatIsParked() {
    int count = 5000;
    long consumer = register(Samples.registration("mail"));
    append("k", IntStream.range(0, count).mapToObj(i -> "e").toArray(String[]::new));
    Cursor cursor =
        advance(
            claim(consumer, "k", NODE).get(0),
            count,
            IntStream.rangeClosed(1, count)
                .mapToObj(position -> change(position, "k", State.HELD))
                .toArray(Checkpoint.Change[]::new));
    long hash = StoredEvent.hash("k");
    var first = session.parked().due(consumer, Set.of(cursor.partition()), 10).slots().get(0);

    Map.<String, Runnable>of(
            "sequence", () -> append("k", "more"),
            "read", () -> session.log().read(10, 12, 1000),
            "keys", () -> session.parked().keysAmong(consumer, Set.of(hash, hash + 1)),
            "due", () -> session.parked().due(consumer, Set.of(cursor.partition()), 10),
            "behind", () -> session.parked().behind(consumer, first, 100),
            "load", () -> session.parked().load(consumer, Set.of(1L, 2L)),
            "owed", () -> session.parked().firstOwed(consumer),
            "save",
                () ->
                    advance(
                        cursor,
                        count,
                        change(1, "k", State.FINISHED),
                        change(2, "k", State.RETRYING)))
        .forEach(
            (name, work) -> {
              long before = counted("Handler_read%");
              work.run();
              assertThat(counted("Handler_read%") - before).as(name).isBetween(1L, 500L);
            });
  }

  @Test
  void parkingBehindManyDeadKeysTakesFewRequests() {
    long consumer = register(Samples.registration("mail"));
    Cursor cursor = claim(consumer, "k", NODE).get(0);
    List<String> keys =
        Stream.iterate(0, i -> i + 1)
            .map(i -> "k" + i)
            .filter(key -> StoredEvent.partitionOf(StoredEvent.hash(key)) == cursor.partition())
            .limit(200)
            .toList();
    Cursor dead = parkOneOfEach(cursor, keys, State.DEAD);
    long before = counted("Questions");

    parkOneOfEach(dead, keys, State.HELD);

    assertThat(counted("Questions") - before).isLessThan(50);
    assertThat(session.parked().count(consumer, 1000).dead()).isEqualTo(keys.size());
    assertThat(session.parked().due(consumer, Set.of(cursor.partition()), 1000).slots()).isEmpty();
  }

  private Cursor parkOneOfEach(Cursor from, List<String> keys, State state) {
    commit(keys.stream().map(key -> Samples.staged("e", key)).toArray(Staged[]::new));
    return advance(
        from,
        sequence().end().position(),
        IntStream.range(0, keys.size())
            .mapToObj(i -> change(from.position() + i + 1, keys.get(i), state))
            .toArray(Checkpoint.Change[]::new));
  }

  private long counted(String status) {
    return ((JdbcLog) session.log())
        .connection()
        .call(
            sql ->
                TestDatabase.texts(sql.connection(), "show session status like '" + status + "'")
                    .stream()
                    .mapToLong(row -> Long.parseLong(row.substring(row.indexOf(' ') + 1)))
                    .sum());
  }
}

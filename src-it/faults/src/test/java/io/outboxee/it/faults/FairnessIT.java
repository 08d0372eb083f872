package io.outboxee.it.faults;

import static io.outboxee.it.faults.app.consumers.Book.BOOK;
import static io.outboxee.it.faults.app.consumers.Mail.MAIL;
import static io.outboxee.it.harness.ServerKind.LIBERTY;
import static io.outboxee.it.harness.ServerKind.WILDFLY;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.faults.app.Call.Phase;
import io.outboxee.it.faults.app.Order;
import io.outboxee.it.faults.app.Placing;
import io.outboxee.it.faults.app.Script.Step;
import io.outboxee.it.faults.app.consumers.Book;
import io.outboxee.it.faults.app.consumers.Mail;
import io.outboxee.it.faults.lab.App;
import io.outboxee.it.faults.lab.Database;
import io.outboxee.it.faults.lab.Lab;
import io.outboxee.it.faults.lab.Node;
import io.outboxee.it.faults.lab.OnPostgreSql;
import io.outboxee.it.faults.lab.Row;
import io.outboxee.it.faults.lab.Slow;
import io.outboxee.it.faults.lab.Trickle;
import io.outboxee.it.faults.lab.Trickle.Times;
import io.outboxee.it.harness.Io;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Failures on some keys and bulk work do not hold up the rest, with the default settings. */
@Slow
class FairnessIT {
  private static final long FIVE_SECONDS = 5000;
  private static final List<String> ONLY_MAIL = List.of(MAIL);

  @Row("F1")
  @Test
  void healthyEventsPassThousandsOfPoisonOnes(Lab lab) {
    Node node = lab.node(LIBERTY).deploy(App.of(Mail.class));
    List<Long> waits = new ArrayList<>();

    for (int poison : List.of(6000, 20_000)) {
      String mended = "mended-" + poison;
      lab.placeMany(node, poison, i -> lab.order("poison" + i, Step.NEED.in(MAIL, mended)));
      long wait = lab.millisToDeliver(node, MAIL, lab.orders(100, "healthy", 100));
      lab.measured("100 healthy events behind %,d poison ones took %,d ms", poison, wait);
      waits.add(wait);
      lab.open(mended);
      lab.assertBalancedWithNoRepeat(ONLY_MAIL);
    }

    assertThat(waits).allMatch(wait -> wait < FIVE_SECONDS);
  }

  @Row("F2")
  @Test
  void healthyEventsPassSixtyThatFailSlowly(Lab lab) {
    Node node = lab.node(WILDFLY).deploy(App.of(Mail.class));
    String failsSlowly = Step.lag(MAIL, ofSeconds(3), "mended") + Step.NEED.in(MAIL, "mended");
    lab.placeMany(node, 60, i -> lab.order("slow" + i, failsSlowly));

    Times waits = trickle(lab, node, ofMillis(500)).stopAfter(ofSeconds(30)).waits(MAIL);

    lab.measured("Healthy events waited: %s", waits);
    lab.open("mended");
    lab.assertBalancedWithNoRepeat(ONLY_MAIL);
    assertThat(waits.longest()).isLessThan(FIVE_SECONDS);
  }

  @Row("F3")
  @Test
  void healthyEventsFlowAgainAfterABlipThoughTheNewestIsAlwaysPoison(Lab lab) {
    Node node = lab.node(LIBERTY).deploy(App.of(Mail.class));
    lab.open("up");
    var pairs =
        new Trickle(
            lab,
            node,
            ofMillis(50),
            i ->
                Placing.of(
                    List.of(
                        lab.order("healthy" + i, Step.NEED.in(MAIL, "up")),
                        lab.order("poison" + i, Step.NEED.in(MAIL, "mended")))));
    Io.await("healthy events to flow").until(() -> lab.journal().done(MAIL) >= 20);

    lab.shut("up");
    Lab.letPass(ofSeconds(2));
    lab.open("up");
    long upAt = System.currentTimeMillis();

    Times waits = pairs.stopAfter(ofSeconds(8)).waitsFrom(upAt, MAIL);
    lab.measured("After the blip no healthy event waited over %,d ms", waits.longest());
    lab.open("mended");
    lab.assertBalancedWithNoRepeat(ONLY_MAIL);
    assertThat(waits.longest()).isLessThan(FIVE_SECONDS);
  }

  @Row("F4")
  @Test
  void anOutageDownstreamSpendsAttemptsOnUnderOneInAHundredKeys(Lab lab) {
    Node node = lab.node(WILDFLY).deploy(App.of(Mail.class));
    int keys = 100_000;

    lab.placeMany(node, keys, i -> lab.order("key" + i, Step.NEED.in(MAIL, "up")));
    Lab.letPass(ofSeconds(15));

    int attempts = lab.journal().of(MAIL, Phase.FAILED).size();
    lab.measured("%,d attempts were spent on %,d keys", attempts, keys);
    lab.open("up");
    lab.assertBalancedWithNoRepeat(ONLY_MAIL);
    assertThat(attempts).isPositive().isLessThan(keys / 100);
  }

  /** Every second live event has the key of a delayed one, which the ledger expects before it. */
  @Row("F5")
  @Test
  void liveEventsPassDelayedOnesThatFallDueAtOnce(Lab lab) {
    int delayed = 300_000;
    Node node = lab.node(LIBERTY).deploy(App.of(Mail.class));
    node.admin("live", "subscribe-to/live");
    Order warmUp = lab.order("warm-up", "");
    node.place(Placing.of(List.of(warmUp)).with(Placing.TOPIC, "live"));
    for (int first = 0; first < delayed; first += 5000) {
      List<Order> orders = lab.orders(5000, first + "-", 5000);
      orders.forEach(order -> lab.books().excuse("live", order.id()));
      node.place(Placing.of(orders).with(Placing.DELAY, Duration.ofDays(1)));
    }
    Io.await("all to be set aside").until(() -> lab.database().count("outbox_delayed") == delayed);

    lab.database().execute("update outbox_delayed set due_at = " + System.currentTimeMillis());
    var live =
        new Trickle(
            lab,
            node,
            ofMillis(100),
            i ->
                Placing.of(List.of(lab.order((i % 2 == 0 ? "295000-" : "new") + i, "")))
                    .with(Placing.TOPIC, "live"));
    Io.await("the drain")
        .pollInterval(ofSeconds(1))
        .until(() -> lab.journal().done(MAIL) >= delayed);

    Times waits = live.stop().waits("live");
    lab.measured("While %,d delayed events drained, live ones waited: %s", delayed, waits);
    lab.assertBalancedWithNoRepeat(List.of(MAIL, "live"));
    assertThat(waits.longest()).isLessThan(1000);
  }

  /** A request that had to wait for the end of a call would take a second on average. */
  @Row("F6")
  @Test
  void aTransactionalConsumerGivesWayToRequestsInAPoolOfFive(Lab lab) {
    Node node = lab.node(LIBERTY, server -> server.poolSize(5)).deploy(App.of(Book.class));
    Times before = trickle(lab, node, ofMillis(200)).stopAfter(ofSeconds(3)).answers();
    lab.assertBalancedWithNoRepeat(List.of(BOOK));
    int doneBefore = lab.journal().done(BOOK);
    String slow = Step.EFFECT.in(BOOK) + Step.lag(BOOK, ofSeconds(2), "quick");

    lab.placeMany(node, 200, i -> lab.order("slow" + i, slow));
    Times beside = trickle(lab, node, ofMillis(200)).stopAfter(ofSeconds(15)).answers();

    lab.measured("Requests alone: %s. Beside the backlog: %s", before, beside);
    int done = lab.journal().done(BOOK) - doneBefore;
    lab.open("quick");
    lab.assertBalancedWithNoRepeat(List.of(BOOK));
    assertThat(beside.median()).isLessThan(before.median() + 200);
    assertThat(done).as("calls that the consumer finished meanwhile").isGreaterThanOrEqualTo(5);
  }

  @Row("F7")
  @Test
  void aLongQueueOnFourKeysIsNoFailureAndLetsOtherKeysThrough(Lab lab) {
    Node node = lab.node(WILDFLY).deploy(App.of(Mail.class));
    String slow = Step.lag(MAIL, ofMillis(20), "quick");

    lab.placeMany(node, 20_000, i -> lab.order("busy" + i % 4, slow));
    long copied = lab.mostWithin(ofSeconds(8), () -> lab.database().count("outbox_parked"));
    long wait = lab.millisToDeliver(node, MAIL, lab.orders(1, "other", 1));
    long failures = lab.mostWithin(ofSeconds(2), () -> node.failures(MAIL));

    lab.measured(
        "%,d events were parked while no other key waited, and %,d were called failures."
            + " Another key took %,d ms",
        copied, failures, wait);
    lab.open("quick");
    lab.assertBalancedWithNoRepeat(ONLY_MAIL);
    assertThat(copied).as("parked").isZero();
    assertThat(failures).as("failures").isZero();
    assertThat(wait).isLessThan(FIVE_SECONDS);
  }

  @Row("F8")
  @OnPostgreSql
  @Test
  void fiftyConsumersThatGetNoEventsCostNoWrites(Lab lab) throws SQLException {
    Node node = lab.node(LIBERTY).deploy(App.of(Mail.class));
    IntStream.range(0, 50).forEach(i -> node.admin("idle-" + i, "subscribe-to/nothing"));
    // Or autovacuum would catch up on the catalogs in the measured time, which writes about 300 kB
    // for each database. Analyzing leaves work for a second vacuum.
    for (String database : List.of("template1", "postgres", Database.NAME)) {
      lab.database().server().execute(database, "vacuum analyze");
      lab.database().server().execute(database, "vacuum");
    }
    lab.database().execute("checkpoint");
    Cost.of(lab, node, ofSeconds(5));

    Cost usual = Cost.of(lab, node, ofSeconds(15));
    Cost held;
    try (Connection snapshot = lab.database().openSnapshot()) {
      held = Cost.of(lab, node, ofSeconds(30));
    }

    lab.measured("As usual: %s", usual);
    lab.measured("Under a snapshot: %s", held);
    lab.assertBalancedWithNoRepeat(ONLY_MAIL);
    assertThat(List.of(usual, held)).allMatch(cost -> cost.wal() < 4000);
    assertThat(held.cursorGrowth()).isLessThan(1000);
    assertThat(held.waits().median()).isLessThan(2 * usual.waits().median() + 20);
  }

  /** What five events a second cost, in bytes for each event. */
  private record Cost(long wal, long cursorGrowth, Times waits) {
    private static final String WAL = "pg_current_wal_insert_lsn() - '0/0'";
    private static final String CURSORS = "pg_total_relation_size('outbox_cursor')";

    static Cost of(Lab lab, Node node, Duration time) {
      long wal = read(lab, WAL);
      long cursors = read(lab, CURSORS);
      Trickle events = trickle(lab, node, ofMillis(200)).stopAfter(time);
      return new Cost(
          (read(lab, WAL) - wal) / events.count(),
          (read(lab, CURSORS) - cursors) / events.count(),
          events.waits(MAIL));
    }

    private static long read(Lab lab, String value) {
      return lab.database().query("select " + value, row -> row.getLong(1)).get(0);
    }

    @Override
    public String toString() {
      return "%,d bytes of WAL and %,d of cursors an event; waits: %s"
          .formatted(wal, cursorGrowth, waits);
    }
  }

  /** Healthy orders, each with a key of its own. */
  private static Trickle trickle(Lab lab, Node node, Duration period) {
    return new Trickle(lab, node, period, i -> Placing.of(List.of(lab.order("healthy" + i, ""))));
  }
}

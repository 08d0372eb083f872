package io.outboxee.it.faults;

import static io.outboxee.it.faults.app.consumers.Book.BOOK;
import static io.outboxee.it.faults.app.consumers.Mail.MAIL;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.faults.app.Order;
import io.outboxee.it.faults.app.Placing;
import io.outboxee.it.faults.app.consumers.Book;
import io.outboxee.it.faults.app.consumers.Mail;
import io.outboxee.it.faults.lab.App;
import io.outboxee.it.faults.lab.Lab;
import io.outboxee.it.faults.lab.Load;
import io.outboxee.it.faults.lab.OnPostgreSql;
import io.outboxee.it.faults.lab.Repeater;
import io.outboxee.it.faults.lab.Row;
import io.outboxee.it.faults.lab.Slow;
import io.outboxee.it.harness.Io;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Someone holds a snapshot open, so the database cannot clean up after the outbox.
 *
 * <p>The machine's own speed drifts over minutes. So the outbox takes short turns with a plain
 * insert, which leaves nothing to clean up, and what counts is the ratio of their rates.
 */
@Slow
class SnapshotIT {
  private static final Duration HELD = Duration.ofSeconds(Long.getLong("snapshot.seconds", 300));
  private static final Duration OUTBOX_TURN = HELD.dividedBy(150);
  private static final Duration PLAIN_TURN = HELD.dividedBy(300);
  private static final int TURNS = 11;
  private static final int CUSTOMERS = 8;
  private static final int ORDERS_AT_ONCE = 5;
  private static final List<String> CONSUMERS = List.of(MAIL, BOOK);

  /** Events a second, in two turns that followed each other. */
  private record Rates(double outbox, double plain) {
    double ratio() {
      return outbox / plain;
    }

    @Override
    public String toString() {
      return "%,.0f events a second beside %,.0f plain inserts".formatted(outbox, plain);
    }
  }

  @Row("D4")
  @OnPostgreSql
  @Test
  void aSnapshotHeldOpenCostsLessThanAFifthOfTheThroughput(Lab lab) throws SQLException {
    lab.database()
        .execute(
            "create table plain_sale (id bigint, orderKey text);"
                + " create table plain_event (id bigint primary key, payload text)");
    lab.cluster(2, App.of(Mail.class, Book.class));
    medianOfTurns(lab); // Warms the servers up.

    Rates before = medianOfTurns(lab);
    Rates after;
    try (Connection snapshot = lab.database().openSnapshot()) {
      outboxRate(lab, HELD.minus(OUTBOX_TURN.plus(PLAIN_TURN).multipliedBy(TURNS)));
      after = medianOfTurns(lab);
    }

    double kept = after.ratio() / before.ratio();
    lab.measured("Before: %s. After %d s: %s", before, HELD.toSeconds(), after);
    lab.measured("Against the plain insert, %.0f%% of the rate was kept", 100 * kept);
    lab.assertBalancedWithNoRepeat(CONSUMERS);
    assertThat(kept).isGreaterThan(0.8);
  }

  private static Rates medianOfTurns(Lab lab) {
    return Stream.generate(() -> new Rates(outboxRate(lab, OUTBOX_TURN), plainRate(lab)))
        .limit(TURNS)
        .sorted(Comparator.comparingDouble(Rates::ratio))
        .toList()
        .get(TURNS / 2);
  }

  /** The turn lasts until the consumers have finished, so none of its work falls into the next. */
  private static double outboxRate(Lab lab, Duration time) {
    IntSupplier delivered = () -> CONSUMERS.stream().mapToInt(lab.journal()::done).min().orElse(0);
    IntSupplier behind = () -> lab.books().acknowledged() - delivered.getAsInt();
    int first = delivered.getAsInt();
    long start = System.nanoTime();
    var shape = new Load.Shape(CUSTOMERS, 64, ORDERS_AT_ONCE, Duration.ZERO, () -> "");
    try (Load load =
        lab.load(
            shape.with(
                () -> {
                  Io.await("the consumers to keep up").until(() -> behind.getAsInt() < 2000);
                  return "";
                }))) {
      Lab.letPass(time);
    }
    Io.await("the consumers to finish")
        .pollInterval(Duration.ofMillis(10))
        .until(() -> behind.getAsInt() <= 0);
    return perSecond(delivered.getAsInt() - first, start);
  }

  private static double plainRate(Lab lab) {
    var inserted = new AtomicInteger();
    long start = System.nanoTime();
    try (var customers =
        new Repeater(
            lab,
            CUSTOMERS,
            Duration.ZERO,
            customer -> {
              List<Order> orders = lab.orders(ORDERS_AT_ONCE, "plain", ORDERS_AT_ONCE);
              lab.anyServing().orElseThrow().post("orders/plain", Placing.of(orders));
              inserted.addAndGet(orders.size());
            })) {
      Lab.letPass(PLAIN_TURN);
    }
    return perSecond(inserted.get(), start);
  }

  private static double perSecond(int count, long startNanos) {
    return count * 1e9 / (System.nanoTime() - startNanos);
  }
}

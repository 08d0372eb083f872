package io.outboxee.it.faults;

import static io.outboxee.it.faults.app.consumers.Book.BOOK;
import static io.outboxee.it.faults.app.consumers.Mail.MAIL;
import static io.outboxee.it.harness.ServerKind.LIBERTY;
import static io.outboxee.it.harness.ServerKind.WILDFLY;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.FailedEvent;
import io.outboxee.it.faults.app.Call;
import io.outboxee.it.faults.app.Order;
import io.outboxee.it.faults.app.Script.Step;
import io.outboxee.it.faults.app.consumers.Book;
import io.outboxee.it.faults.app.consumers.Mail;
import io.outboxee.it.faults.lab.App;
import io.outboxee.it.faults.lab.Lab;
import io.outboxee.it.faults.lab.Node;
import io.outboxee.it.faults.lab.Row;
import io.outboxee.it.faults.lab.Slow;
import io.outboxee.it.harness.Io;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Operators see only real failures, and what they do touches only what they meant. */
@Slow
class OperatorsIT {
  /** The position of the first event in a row's empty log. */
  private static final long FIRST = 1;

  @Row("F9")
  @Test
  void discardingARetryingEventLeavesOtherConsumersAlone(Lab lab) {
    List<Node> nodes = lab.cluster(2, App.of(Mail.class, Book.class));
    Node node = nodes.get(0);
    Order poison = lab.order("poison", Step.NEED.in(MAIL, "never"));
    node.place(List.of(poison));
    String slow = Step.lag(BOOK, ofMillis(200), "quick");
    lab.placeMany(node, 800, i -> lab.order("busy" + i % 8, slow));
    lab.awaitShares(List.of(BOOK), nodes);
    String parkedOfBook =
        "outbox_parked where consumer_id = (select id from outbox_consumer where name = 'book')";
    long before = lab.database().count(parkedOfBook);

    FailedEvent retrying =
        Io.await("a failure").until(() -> node.retrying(MAIL), found -> !found.isEmpty()).get(0);
    assertThat(node.discard(MAIL, retrying)).isTrue();
    long after = lab.mostWithin(ofSeconds(3), () -> lab.database().count(parkedOfBook));

    int waiting = 801 - lab.journal().done(BOOK);
    lab.measured(
        "Of another consumer's %,d waiting events, %,d were parked before and %,d after",
        waiting, before, after);
    lab.open("quick");
    lab.books().excuse(MAIL, poison.id());
    lab.assertBalancedWithNoRepeat(List.of(MAIL, BOOK));
    assertThat(waiting).isPositive();
    assertThat(after).isLessThanOrEqualTo(before);
  }

  /** The default of 36 attempts would take a day, so this row allows two. */
  @Row("F10")
  @Test
  void aRetryDuringTheLastAttemptGivesTheEventAllItsAttempts(Lab lab) {
    Node node = lab.node(LIBERTY).deploy(App.of(Mail.class).set("outbox.retry.max-attempts", 2));
    Order order =
        lab.order(
            "a", Step.FAIL.in(MAIL, 1) + Step.WAIT.in(MAIL, "last") + Step.NEED.in(MAIL, "up"));
    node.place(List.of(order));
    lab.awaitAt("last");

    assertThat(node.retry(MAIL, FIRST)).isTrue();
    lab.open("last");

    FailedEvent dead = node.awaitDead(MAIL, 1).get(0);
    List<Integer> attempts = attempts(lab, order);
    lab.measured("The attempts were %s", attempts);
    lab.open("up");
    node.retry(MAIL, dead);
    lab.assertBalancedWithNoRepeat(List.of(MAIL));
    assertThat(attempts).containsExactly(1, 2, 1, 2);
  }

  @Row("F11")
  @Test
  void aHealthyCallOfOverFiveSecondsIsNoFailure(Lab lab) {
    Node node = lab.node(WILDFLY).deploy(App.of(Mail.class));
    Order order = lab.order("long", Step.WAIT.in(MAIL, "end"));
    node.place(List.of(order));
    lab.awaitAt("end");
    lab.awaitDone(List.of(MAIL), node.place(lab.orders(100, "other", 100)));

    long failures = lab.mostWithin(ofSeconds(8), () -> node.failures(MAIL));
    boolean discarded = node.discard(MAIL, FIRST);

    lab.measured("In a call of 8 s, %d failures were shown; discard said %s", failures, discarded);
    lab.open("end");
    lab.assertBalancedWithNoRepeat(List.of(MAIL));
    assertThat(failures).isZero();
    assertThat(discarded).isFalse();
    assertThat(attempts(lab, order)).containsExactly(1);
  }

  private static List<Integer> attempts(Lab lab, Order order) {
    return lab.journal().attempts(MAIL, order.id()).stream().map(Call::attempt).toList();
  }
}

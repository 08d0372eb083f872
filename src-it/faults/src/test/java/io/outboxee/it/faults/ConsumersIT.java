package io.outboxee.it.faults;

import static io.outboxee.it.faults.app.consumers.Book.BOOK;
import static io.outboxee.it.faults.app.consumers.Index.INDEX;
import static io.outboxee.it.faults.app.consumers.Mail.MAIL;
import static io.outboxee.it.faults.app.consumers.Stock.STOCK;
import static io.outboxee.it.faults.lab.App.ALL;
import static io.outboxee.it.faults.lab.Books.ids;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.FailedEvent;
import io.outboxee.it.faults.app.Call;
import io.outboxee.it.faults.app.Call.Phase;
import io.outboxee.it.faults.app.Order;
import io.outboxee.it.faults.app.Script.Step;
import io.outboxee.it.faults.app.consumers.Book;
import io.outboxee.it.faults.app.consumers.Mail;
import io.outboxee.it.faults.app.consumers.Stock;
import io.outboxee.it.faults.lab.App;
import io.outboxee.it.faults.lab.Lab;
import io.outboxee.it.faults.lab.Node;
import io.outboxee.it.faults.lab.OnBothServers;
import io.outboxee.it.faults.lab.OnPostgreSql;
import io.outboxee.it.faults.lab.Proxy;
import io.outboxee.it.faults.lab.Row;
import io.outboxee.it.faults.lab.Slow;
import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.ServerKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Consumers hang, fail and take their JVM with them. */
class ConsumersIT {
  @Row("W5")
  @Test
  void aKeyThatHangsOrIsDeadHoldsBackOnlyItself(Lab lab) {
    Node node = lab.cluster(2, App.of(Mail.class, Stock.class)).get(0);
    List<String> consumers = List.of(MAIL, STOCK);
    List<Order> stuck =
        node.place(
            List.of(
                lab.order("hangs", Step.WAIT.in(MAIL, "mended")),
                lab.order(
                    "retried", Step.REFUSE.in(MAIL, "mended") + Step.REFUSE.in(STOCK, "mended")),
                lab.order("discarded", Step.REFUSE.in(MAIL, "no") + Step.REFUSE.in(STOCK, "no"))));
    List<Order> behind =
        node.place(
            Stream.concat(stuck.stream(), stuck.stream())
                .map(order -> lab.order(order.key(), ""))
                .toList());

    lab.placeMany(node, 10_000, "other", 500);
    Io.await("the other keys to drain")
        .until(() -> lab.journal().done(MAIL) >= 10_000 && lab.journal().done(STOCK) >= 10_003);
    assertThat(lab.journal().of(MAIL))
        .extracting(Call::id)
        .doesNotContainAnyElementsOf(ids(behind));

    lab.open("mended");
    for (String consumer : consumers) {
      List<FailedEvent> dead = node.awaitDead(consumer, 2);
      assertThat(dead)
          .extracting(each -> each.event().key())
          .containsExactly("discarded", "retried");
      assertThat(node.retry(consumer, dead.get(1))).isTrue();
      assertThat(node.discard(consumer, dead.get(0))).isTrue();
      lab.books().excuse(consumer, stuck.get(2).id());
    }
    lab.assertBalancedWithNoRepeat(consumers);
  }

  @Row("W6")
  @Slow
  @OnBothServers
  void aRestartNeitherHastensARetryNorLosesCountOfAttempts(ServerKind kind, Lab lab) {
    Duration delay = Duration.ofSeconds(15);
    Node node =
        lab.node(kind)
            .deploy(
                App.FULL
                    .set("outbox.retry.initial-delay", delay)
                    .set("outbox.retry.max-delay", delay));
    Order order = lab.order("a", Step.FAIL.in(MAIL, 2));
    node.place(List.of(order));
    Io.await("the first failure").until(() -> !node.retrying(MAIL).isEmpty());

    node.stop();
    node.start();

    lab.assertBalancedWithNoRepeat(ALL);
    List<Call> attempts = lab.journal().attempts(MAIL, order.id());
    assertThat(attempts).extracting(Call::attempt).containsExactly(1, 2, 3);
    for (int i = 1; i < attempts.size(); i++) {
      assertThat(Duration.ofMillis(attempts.get(i).time() - attempts.get(i - 1).time()))
          .isGreaterThanOrEqualTo(delay);
    }
    for (String other : List.of(INDEX, BOOK, STOCK)) {
      assertThat(lab.journal().attempts(other, order.id())).hasSize(1);
    }
  }

  @Row("W7")
  @OnBothServers
  void aCorruptPayloadDiesAloneWithItsCause(ServerKind kind, Lab lab) {
    App app = App.FULL.quickRetries().set("outbox.retry.max-attempts", 2);
    Node node = lab.node(kind).deploy(app.publishOnly());
    List<Order> orders = node.place(lab.orders(100, "a", 100));
    Io.await("the log").until(() -> lab.database().count("outbox_log") == 100);
    lab.database().execute("update outbox_log set payload = '{\"id\":[' where position = 50");

    node.deploy(app);

    for (String consumer : ALL) {
      assertThat(node.awaitDead(consumer, 1))
          .singleElement()
          .satisfies(dead -> assertThat(dead.event().key()).isEqualTo(orders.get(49).key()))
          .satisfies(
              dead -> assertThat(dead.error()).contains("cannot be read", "JsonParsingException"));
      lab.books().excuse(consumer, orders.get(49).id());
    }
    lab.assertBalancedWithNoRepeat(ALL);
  }

  @Row("W7")
  @Slow
  @OnBothServers
  void anEventThatHaltsTheJvmDiesAloneWithItsCause(ServerKind kind, Lab lab) {
    App app = App.FULL.shortLease().quickRetries().set("outbox.retry.max-attempts", 2);
    Node publisher = lab.node(Lab.other(kind)).deploy(app.publishOnly());
    Node worker = lab.node(kind).deploy(app);
    List<Order> orders = new ArrayList<>(lab.orders(49, "before", 49));
    Order fatal = lab.order("fatal", Step.HALT.in(MAIL));
    orders.add(fatal);
    orders.addAll(lab.orders(50, "after", 50));

    publisher.place(orders);
    for (int deaths = 1; ; deaths++) {
      Io.await("a death")
          .until(() -> !worker.server().isAlive() || !publisher.dead(MAIL).isEmpty());
      if (worker.server().isAlive()) {
        break;
      }
      assertThat(deaths).as("deaths of the JVM").isLessThanOrEqualTo(6);
      worker.startUnlessItDies();
    }

    lab.books().excuse(MAIL, fatal.id());
    lab.assertBalanced(ALL);
    assertThat(publisher.dead(MAIL))
        .singleElement()
        .satisfies(dead -> assertThat(dead.event().key()).isEqualTo("fatal"))
        .satisfies(dead -> assertThat(dead.error()).contains("died"));
  }

  @Row("W8")
  @OnPostgreSql
  @OnBothServers
  void aSwallowedSqlErrorCountsAsAFailure(ServerKind kind, Lab lab) {
    Node node =
        lab.node(kind)
            .deploy(App.of(Book.class).quickRetries().set("outbox.retry.max-attempts", 2));

    node.place(
        List.of(
            lab.order("a", Step.EFFECT.in(BOOK) + Step.SWALLOW.in(BOOK, "mended")),
            lab.order("a", "")));

    FailedEvent dead = node.awaitDead(BOOK, 1).get(0);
    assertThat(dead.attempts()).isEqualTo(2);
    assertThat(lab.journal().of(BOOK, Phase.DONE)).as("calls that returned normally").hasSize(2);
    assertThat(lab.database().count("effect")).isZero();
    lab.open("mended");
    node.retry(BOOK, dead);
    lab.assertBalanced(List.of(BOOK));
  }

  @Row("W11")
  @Slow
  @OnBothServers
  void aCommitWhoseReplyIsLostHasItsEffectsOnce(ServerKind kind, Lab lab) {
    Proxy proxy = Proxy.start(lab);
    Node node = lab.node(kind, proxy::route).deploy(App.of(Book.class, Stock.class).quickRetries());

    for (int round = 0; round < 10; round++) {
      String insert = round % 2 == 0 ? "insert into effect (" : Stock.COLUMNS;
      Proxy.Trap trap = proxy.trap(Proxy.Holds.REPLY, insert, Proxy.COMMIT);
      node.place(lab.orders(6, "a", 2));
      trap.await().cut();
      lab.assertBalanced(List.of(BOOK, STOCK));
    }
  }

  @Row("W12")
  @Slow
  @Test
  void aLongOutageDownstreamSpendsFewAttempts(Lab lab) {
    Node node = lab.cluster(2, App.of(Mail.class, Stock.class)).get(0);
    int hourAtTenASecond = 36_000;

    for (int placed = 0; placed < hourAtTenASecond; placed += 500) {
      node.place(
          IntStream.range(0, 500)
              .mapToObj(key -> lab.order("a" + key, Step.NEED.in(MAIL, "up")))
              .toList());
    }
    Io.await("the other consumer")
        .during(Duration.ofSeconds(10))
        .until(() -> lab.journal().done(STOCK) == hourAtTenASecond);

    assertThat(lab.journal().of(MAIL, Phase.FAILED)).hasSizeBetween(1, hourAtTenASecond / 100);
    assertThat(node.status(MAIL).dead()).isZero();
    lab.open("up");
    lab.assertBalancedWithNoRepeat(List.of(MAIL, STOCK));
  }
}

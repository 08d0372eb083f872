package io.outboxee.it.faults;

import static io.outboxee.it.faults.app.consumers.Book.BOOK;
import static io.outboxee.it.faults.app.consumers.Index.INDEX;
import static io.outboxee.it.faults.app.consumers.Mail.MAIL;
import static io.outboxee.it.faults.app.consumers.Stock.STOCK;
import static io.outboxee.it.faults.lab.App.ALL;
import static io.outboxee.it.faults.lab.Books.ids;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.faults.app.Order;
import io.outboxee.it.faults.app.Script.Step;
import io.outboxee.it.faults.app.consumers.Book;
import io.outboxee.it.faults.app.consumers.Mail;
import io.outboxee.it.faults.app.consumers.Stock;
import io.outboxee.it.faults.lab.App;
import io.outboxee.it.faults.lab.Lab;
import io.outboxee.it.faults.lab.Load;
import io.outboxee.it.faults.lab.Node;
import io.outboxee.it.faults.lab.OnBothServers;
import io.outboxee.it.faults.lab.OnPostgreSql;
import io.outboxee.it.faults.lab.PgBouncer;
import io.outboxee.it.faults.lab.Proxy;
import io.outboxee.it.faults.lab.Row;
import io.outboxee.it.faults.lab.Slow;
import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.ServerKind;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Connections or memory run short, or retention must hold back. */
class PressureIT {
  @Row("D2")
  @Slow
  @OnBothServers
  void fiftyConsumersShareAPoolOfFiveWithTheApplication(ServerKind kind, Lab lab) {
    Node node = lab.node(kind, server -> server.poolSize(5));
    node.deploy(App.of().shortLease().set("outbox.max-transactions", 2));
    List<String> consumers = IntStream.range(0, 50).mapToObj(i -> BOOK + "-" + i).toList();
    consumers.forEach(consumer -> node.admin(consumer, "subscribe"));

    try (Load load = lab.load(new Load.Shape(4, 16, 1, Duration.ofMillis(250), () -> ""))) {
      load.awaitMore(200);
      assertThat(consumers).allMatch(consumer -> lab.journal().done(consumer) > 0);
      assertThat(load.failures()).isEmpty();
    }

    lab.assertBalanced(consumers);
    assertThat(node.log()).doesNotContain("lost its lease", "cannot renew");
  }

  @Row("D2")
  @OnBothServers
  void connectionsThatBreakLeaveTheirPlacesInThePool(ServerKind kind, Lab lab) {
    int pool = 5;
    Proxy proxy = Proxy.start(lab);
    Node node = lab.node(kind, server -> proxy.route(server).poolSize(pool));
    node.deploy(App.of(Mail.class));

    for (int cut = 0; cut < pool; cut++) {
      proxy.cut();
      Io.await("an answer").ignoreException(Node.Refusal.class).until(node::isIdle);
    }

    try (Load load = lab.load()) {
      load.awaitMore(100);
    }
    lab.assertBalanced(List.of(MAIL));
  }

  @Row("D3")
  @Slow
  @Test
  void aMillionEventsDrainInASmallHeapWhileRetentionRuns(Lab lab) {
    int total = 1_000_000;
    List<Node> nodes =
        lab.cluster(2, App.of(Mail.class, Stock.class).set("outbox.retention", "1s"));
    List<String> consumers = List.of(MAIL, STOCK);
    consumers.forEach(consumer -> nodes.get(0).admin(consumer, "pause"));
    lab.together(nodes, node -> lab.placeMany(node, total / 2, node.name(), 500));

    consumers.forEach(consumer -> nodes.get(0).admin(consumer, "resume"));
    for (int part = 1; part <= 20; part++) {
      int goal = total / 20 * part;
      Io.await(goal + " events")
          .pollInterval(Duration.ofSeconds(1))
          .until(() -> consumers.stream().allMatch(each -> lab.journal().done(each) >= goal));
    }

    lab.assertBalancedWithNoRepeat(consumers);
    Io.await("retention").until(() -> lab.database().count("outbox_log") == 0);
  }

  @Row("D6")
  @OnPostgreSql
  @Slow
  @Test
  void nodesWorkBehindPgBouncerInTransactionMode(Lab lab) {
    PgBouncer bouncer = lab.closing(PgBouncer.start(lab.database()));
    List<Node> nodes = lab.cluster(2, App.FULL, kind -> lab.node(kind, bouncer::route));
    lab.books().include(lab.stream());

    try (Load load = lab.load()) {
      lab.awaitShares(ALL, nodes);
      load.awaitMore(1000);
      assertThat(load.failures()).isEmpty();
    }
    lab.assertBalancedWithNoRepeat(ALL);

    // All is quiet, so the other node has to find its share by itself.
    lab.awaitDone(ALL, nodes.get(0).place(lab.orders(100, "quiet", 100)));
    lab.assertBalancedWithNoRepeat(ALL);
  }

  @Row("D9")
  @Test
  void retentionKeepsWhatAPausedUndeployedOrFailingConsumerIsOwed(Lab lab) {
    Duration retention = Duration.ofSeconds(1);
    App app = App.FULL.set("outbox.retention", retention).quickRetries();
    List<Node> nodes = lab.cluster(2, app);
    Node node = nodes.get(0);

    node.admin(MAIL, "pause");
    keeps(lab, node.place(lab.orders(100, "a", 10)), MAIL, () -> node.admin(MAIL, "resume"));

    App withoutIndex =
        new App(List.of(Mail.class, Book.class, Stock.class), app.settings(), app.additions());
    lab.together(nodes, each -> each.deploy(withoutIndex));
    keeps(lab, node.place(lab.orders(100, "a", 10)), INDEX, () -> nodes.get(1).deploy(app));

    List<Order> failing =
        IntStream.range(0, 100)
            .mapToObj(i -> lab.order("a" + i % 50, Step.NEED.in(BOOK, "up")))
            .toList();
    keeps(lab, node.place(failing), BOOK, () -> lab.open("up"));
  }

  /** Lets retention run while a consumer is owed these orders, and then lets it go on. */
  private static void keeps(Lab lab, List<Order> orders, String owed, Runnable goOn) {
    lab.awaitDone(ALL.stream().filter(consumer -> !consumer.equals(owed)).toList(), orders);
    Io.await("retention to have had its chance")
        .during(Duration.ofSeconds(3))
        .until(() -> !lab.journal().hasDone(owed, ids(orders.subList(0, 1))));

    goOn.run();

    lab.assertBalancedWithNoRepeat(ALL);
    Io.await("retention").until(() -> lab.database().count("outbox_log") == 0);
  }
}

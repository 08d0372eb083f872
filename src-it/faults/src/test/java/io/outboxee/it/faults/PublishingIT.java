package io.outboxee.it.faults;

import static io.outboxee.it.faults.app.consumers.Book.BOOK;
import static io.outboxee.it.faults.app.consumers.Mail.MAIL;
import static io.outboxee.it.faults.app.consumers.Stock.STOCK;
import static io.outboxee.it.faults.lab.App.ALL;
import static io.outboxee.it.faults.lab.Books.ids;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.it.faults.app.Order;
import io.outboxee.it.faults.app.Placing;
import io.outboxee.it.faults.app.Script;
import io.outboxee.it.faults.app.Script.Step;
import io.outboxee.it.faults.app.consumers.Mail;
import io.outboxee.it.faults.app.consumers.Stock;
import io.outboxee.it.faults.app.parts.Announced;
import io.outboxee.it.faults.app.parts.Apart;
import io.outboxee.it.faults.app.parts.Origins;
import io.outboxee.it.faults.lab.App;
import io.outboxee.it.faults.lab.Database;
import io.outboxee.it.faults.lab.Lab;
import io.outboxee.it.faults.lab.Node;
import io.outboxee.it.faults.lab.OnBothServers;
import io.outboxee.it.faults.lab.OnPostgreSql;
import io.outboxee.it.faults.lab.Proxy;
import io.outboxee.it.faults.lab.Row;
import io.outboxee.it.faults.lab.Slow;
import io.outboxee.it.faults.lab.StreamClient;
import io.outboxee.it.faults.lab.Vendor;
import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.ServerKind;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** An event exists exactly if its business transaction committed. */
class PublishingIT {
  @Row("P1")
  @OnBothServers
  void aRollbackLeavesNoEvent(ServerKind kind, Lab lab) {
    Node node = lab.node(kind).deploy(App.FULL);

    List<Order> kept = new ArrayList<>(node.place(lab.orders(3, "a", 2)));
    node.place(Placing.of(lab.orders(3, "a", 2)).with(Placing.ROLL_BACK));
    // So large that it is written before the transaction ends.
    node.place(
        Placing.of(lab.orders(3000, "a", 2)).with(Placing.PADDING, 3000).with(Placing.ROLL_BACK));
    kept.addAll(node.place(lab.orders(3, "a", 2)));

    lab.assertBalancedWithNoRepeat(ALL);
    assertThat(lab.books().sales()).isEqualTo(ids(kept));
  }

  @Row("P1")
  @Slow
  @OnBothServers
  void aPublisherKilledAroundItsCommitLeavesEventsForCommittedRowsOnly(ServerKind kind, Lab lab) {
    lab.node(Lab.other(kind)).deploy(App.FULL);
    Proxy proxy = Proxy.start(lab);
    Node publisher = lab.node(kind, proxy::route).deploy(App.FULL.publishOnly());
    Map<Proxy.Holds, List<Order>> orders = new EnumMap<>(Proxy.Holds.class);

    List<Proxy.Trap> traps = new ArrayList<>();
    for (Proxy.Holds holds : Proxy.Holds.values()) {
      orders.put(holds, lab.orders(3, holds.name(), 2));
      Proxy.Trap trap = proxy.trap(holds, "into sale", Proxy.COMMIT);
      lab.meanwhile(() -> publisher.place(orders.get(holds)));
      traps.add(trap.await());
    }
    publisher.kill();
    traps.forEach(Proxy.Trap::cut);

    lab.assertBalancedWithNoRepeat(ALL);
    assertThat(lab.books().sales()).isEqualTo(ids(orders.get(Proxy.Holds.REPLY)));
  }

  @Row("P2")
  @Slow
  @Test
  void anOpenTransactionHoldsNobodyUpAndIsNotSkipped(Lab lab) {
    List<Node> nodes = lab.cluster(2, App.of(Mail.class, Stock.class));
    StreamClient stream = lab.stream();
    lab.books().include(stream);
    List<Order> slow = lab.orders(1, "slow", 1);
    var open = lab.meanwhile(() -> nodes.get(0).place(Placing.of(slow).with(Placing.HOLD, "go")));
    lab.awaitAt("go");
    assertThat(lab.database().count(Vendor.CHOSEN.openPublishers()))
        .as("open transactions that have written an event")
        .isPositive();

    lab.together(nodes, node -> lab.placeMany(node, 25_000, node.name(), 200));
    Io.await("the others to flow")
        .until(() -> lab.journal().done(MAIL) == 50_000 && stream.ids().size() == 50_000);
    lab.open("go");
    open.join();

    lab.assertBalancedWithNoRepeat(List.of(MAIL, STOCK));
    assertThat(stream.ids()).last().isEqualTo(slow.get(0).id());
  }

  @Row("P3")
  @OnPostgreSql
  @OnBothServers
  void publishingOutsideTheBusinessTransactionNamesTheCause(ServerKind kind, Lab lab) {
    String url = lab.database().server().url(Database.NAME);
    Node node =
        lab.node(
            kind,
            server ->
                server.dataSource("jdbc/other", url, true).dataSource("jdbc/raw", url, false));
    App app = App.of(Mail.class);

    for (var source : Map.of("jdbc/other", "another data source", "jdbc/raw", "JTA").entrySet()) {
      assertThatThrownBy(
              () ->
                  node.deploy(app.set("outbox.datasource", source.getKey()))
                      .place(lab.orders(1, "a", 1)))
          .hasMessageContainingAll("outbox.datasource", source.getValue());
    }
    node.deploy(app);
    assertThatThrownBy(() -> node.post("orders/without-transaction", lab.order("a", "")))
        .hasMessageContainingAll("IllegalStateException", "transaction", "@Transactional");

    List<Order> kept = node.place(lab.orders(1, "a", 1));
    lab.assertBalancedWithNoRepeat(List.of(MAIL));
    assertThat(lab.books().sales()).isEqualTo(ids(kept));
  }

  @Row("P4")
  @OnBothServers
  void eventsFromStartupListenersConsumersAndNewTransactionsJoinTheRightOne(
      ServerKind kind, Lab lab) {
    Node node =
        lab.node(kind)
            .deploy(App.FULL.and(Origins.class, Apart.class, Announced.class).quickRetries());
    List<Long> expected = new ArrayList<>(List.of(Origins.AT_STARTUP));

    List<Order> announced = lab.orders(3, "listener", 1);
    node.post("origins/listener", announced.subList(0, 2));
    node.post("origins/listener-alone", announced.get(2));
    expected.addAll(ids(announced));

    List<Order> outerFails = lab.orders(3, "outer", 3);
    node.post("origins/nested?innerFails=false", outerFails);
    List<Order> innerFails = lab.orders(3, "inner", 3);
    node.post("origins/nested?innerFails=true", innerFails);
    expected.addAll(ids(List.of(outerFails.get(1), innerFails.get(0), innerFails.get(2))));

    Order cause = lab.order("cause", Step.FOLLOW.in(BOOK) + Step.FAIL.in(BOOK, 1));
    node.place(List.of(cause));
    expected.addAll(List.of(cause.id(), cause.id() + Script.FOLLOW_UP));

    lab.assertBalancedWithNoRepeat(ALL);
    assertThat(lab.books().sales()).isEqualTo(expected);
  }

  @Row("P5")
  @Test
  void aGivenIdCountsOnceEvenFromTwoNodesAtOnce(Lab lab) {
    List<Node> nodes = lab.cluster(2, App.FULL);
    Placing first = Placing.of(lab.orders(1, "a", 1)).with(Placing.GIVE_ID);
    nodes.get(0).place(first);
    lab.awaitDone(ALL, first.orders());
    nodes.get(1).place(first);

    for (int round = 0; round < 20; round++) {
      Placing twice = Placing.of(lab.orders(2, "a", 2)).with(Placing.GIVE_ID);
      String gate = "round-" + round;
      var both =
          nodes.stream()
              .map(node -> lab.meanwhile(() -> node.place(twice.with(Placing.HOLD, gate + node))))
              .toList();
      nodes.forEach(node -> lab.awaitAt(gate + node));
      nodes.forEach(node -> lab.open(gate + node));
      both.forEach(CompletableFuture::join);
    }

    lab.assertBalancedWithNoRepeat(ALL);
    assertThat(lab.books().sales()).hasSize(2 * 41);
  }
}

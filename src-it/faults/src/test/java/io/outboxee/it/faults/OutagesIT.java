package io.outboxee.it.faults;

import static io.outboxee.it.faults.app.consumers.Index.INDEX;
import static io.outboxee.it.faults.app.consumers.Mail.MAIL;
import static io.outboxee.it.faults.lab.App.ALL;
import static io.outboxee.it.faults.lab.Books.ids;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.faults.app.Order;
import io.outboxee.it.faults.lab.App;
import io.outboxee.it.faults.lab.Database;
import io.outboxee.it.faults.lab.Dump;
import io.outboxee.it.faults.lab.Lab;
import io.outboxee.it.faults.lab.Load;
import io.outboxee.it.faults.lab.Node;
import io.outboxee.it.faults.lab.OnPostgreSql;
import io.outboxee.it.faults.lab.Proxy;
import io.outboxee.it.faults.lab.Row;
import io.outboxee.it.faults.lab.Slow;
import io.outboxee.it.faults.lab.StreamClient;
import io.outboxee.it.faults.lab.Vendor;
import io.outboxee.it.harness.DatabaseServer;
import io.outboxee.it.harness.Io;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The database goes away, in several ways, and comes back. */
@Slow
class OutagesIT {
  private static final App APP = App.FULL.shortLease();
  private static final Pattern LOG_LINE =
      Pattern.compile("(?m)^.{0,45}io\\.outboxee\\S*(]| +[IWE]) .*");
  private static final Duration DEFAULT_LEASE = Duration.ofSeconds(10);
  private static final int FEW_LINES = 20;

  @Row("D1")
  @Test
  void nodesStartWhileTheDatabaseIsDown(Lab lab) {
    DatabaseServer server = lab.databaseToHarm().server();
    List<Node> nodes = lab.cluster(2, APP);
    nodes.get(0).admin(MAIL, "pause");
    nodes.get(0).place(lab.orders(100, "owed", 10));
    lab.together(nodes, Node::stop);

    server.kill();
    lab.together(nodes, Node::start);
    server.restart();

    Io.await("an answer").ignoreException(Node.Refusal.class).until(nodes.get(0)::isIdle);
    nodes.get(0).admin(MAIL, "resume");
    recover(lab, nodes, () -> {});
  }

  @Row("D1")
  @Test
  void theDatabaseIsKilledUnderLoad(Lab lab) {
    DatabaseServer server = lab.databaseToHarm().server();

    recover(
        lab,
        lab.cluster(2, APP),
        () -> {
          server.kill();
          Lab.letPass(App.SHORT_LEASE.multipliedBy(2));
          server.restart();
        });
  }

  @Row("D1")
  @Test
  void theDatabaseIsReadOnlyForAWhile(Lab lab) {
    Database database = lab.databaseToHarm();

    recover(
        lab,
        lab.cluster(2, APP),
        () -> {
          Vendor.CHOSEN.readOnly("on").forEach(database::execute);
          Lab.letPass(App.SHORT_LEASE.multipliedBy(2));
          Vendor.CHOSEN.readOnly("off").forEach(database::execute);
        });
  }

  @Row("D1")
  @Test
  void connectionsAreCutWithNoReply(Lab lab) {
    Proxy proxy = Proxy.start(lab);
    App app = APP.set("outbox.timeout", "10s");

    recover(lab, lab.cluster(2, app, kind -> lab.node(kind, proxy::route)), proxy::silence);
  }

  /** One node is frozen while the database comes back, so that the other is back well before it. */
  @Row("F12")
  @Test
  void theFirstNodeBackFromAnOutageLongerThanTheLeaseEvictsNobody(Lab lab) {
    Database database = lab.databaseToHarm();
    List<Node> nodes = lab.cluster(2, App.FULL);
    Supplier<List<Long>> members =
        () -> database.query("select id from outbox_node", row -> row.getLong(1));
    List<Long> before;

    try (Load load = lab.loadOn(nodes.get(0))) {
      lab.awaitShares(ALL, nodes);
      before = members.get();
      database.server().kill();
      Lab.letPass(DEFAULT_LEASE.plusSeconds(2));
      nodes.get(1).freeze();
      database.server().restart();
      Io.await("the first node to renew its lease")
          .until(
              () ->
                  database.count("outbox_node where expires_at > " + System.currentTimeMillis())
                      > 0);
      Lab.letPass(Duration.ofSeconds(3));
      nodes.get(1).thaw();
      load.awaitMore(100);
      lab.awaitShares(ALL, nodes);
    }

    List<Long> after = members.get();
    lab.measured(
        "%d of %d nodes were evicted",
        before.stream().filter(id -> !after.contains(id)).count(), before.size());
    lab.assertBalancedWithNoRepeat(ALL);
    assertThat(after).hasSize(2).containsExactlyInAnyOrderElementsOf(before);
  }

  @Row("D5")
  @OnPostgreSql
  @Test
  void anOlderDumpIsRestoredUnderRunningNodes(Lab lab) throws Exception {
    Database database = lab.databaseToHarm();
    List<Node> nodes = lab.cluster(2, APP);
    Node node = nodes.get(0);
    StreamClient stream = lab.stream();
    lab.placeMany(node, 500, "a", 20);
    lab.assertBalanced(ALL);
    ALL.forEach(consumer -> node.admin(consumer, "pause"));
    List<Long> delivered = lab.books().sales();
    node.place(lab.orders(300, "a", 20));
    Dump dump = Dump.of(database);

    ALL.forEach(consumer -> node.admin(consumer, "resume"));
    List<Order> undone = node.place(lab.orders(300, "a", 20));
    lab.assertBalanced(ALL);
    Io.await("the stream").until(() -> stream.ids().size() == 1100);

    database.server().wipe();
    lab.journal().forget();
    lab.books().undo(undone);
    for (String consumer : List.of(MAIL, INDEX)) {
      delivered.forEach(id -> lab.books().excuse(consumer, id));
    }
    dump.restoreIntoNewCluster(database);

    try (Load load = lab.load()) {
      load.awaitMore(600);
      ALL.forEach(consumer -> node.admin(consumer, "resume"));
      Io.await("a reset of the stream").until(() -> stream.resets() > 0);
    }
    List<Order> last = nodes.get(1).place(lab.orders(10, "last", 1));
    lab.assertBalanced(ALL);
    Io.await("the stream to go on").until(() -> stream.ids().containsAll(ids(last)));
  }

  /** Runs an outage under load, after which every node must publish and consume again. */
  private static void recover(Lab lab, List<Node> nodes, Runnable outage) {
    try (Load load = lab.load()) {
      load.awaitMore(300);
      outage.run();
      load.awaitMore(300);
      lab.awaitShares(ALL, nodes);
    }

    lab.assertBalanced(ALL);
    for (Node node : nodes) {
      assertThat(LOG_LINE.matcher(node.log()).results().map(MatchResult::group))
          .as("what the outbox logged on %s", node)
          .hasSizeBetween(1, FEW_LINES);
    }
  }
}

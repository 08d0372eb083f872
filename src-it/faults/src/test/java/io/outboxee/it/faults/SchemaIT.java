package io.outboxee.it.faults;

import static io.outboxee.it.faults.app.consumers.Mail.MAIL;
import static io.outboxee.it.faults.lab.App.ALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.it.faults.app.consumers.Mail;
import io.outboxee.it.faults.lab.App;
import io.outboxee.it.faults.lab.Database;
import io.outboxee.it.faults.lab.Lab;
import io.outboxee.it.faults.lab.Node;
import io.outboxee.it.faults.lab.OnBothServers;
import io.outboxee.it.faults.lab.Row;
import io.outboxee.it.faults.lab.Slow;
import io.outboxee.it.faults.lab.Vendor;
import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.ServerKind;
import java.sql.Connection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** The schema is made once, and one that does not fit is refused. */
class SchemaIT {
  private static final Vendor VENDOR = Vendor.CHOSEN;

  @Row("D7")
  @Slow
  @Test
  void eightNodesMigrateAtOnceAndTheFirstIsKilled(Lab lab) throws Exception {
    Database database = lab.database();
    database.execute(Database.migration());
    List<String> asTheFileMakesIt = database.query(VENDOR.definitions(), row -> row.getString(1));
    database.reset();
    List<Node> nodes = lab.nodes(8, lab::node);
    List<Node> others = nodes.subList(1, nodes.size());
    // With so long a lease, no wait for a lock ends by itself.
    App app = App.FULL.set("outbox.lease", "10m");

    CompletableFuture<Void> deployments;
    try (Connection obstacle = database.connect()) {
      obstacle.setAutoCommit(false);
      obstacle.createStatement().execute(VENDOR.obstacle());
      lab.meanwhile(() -> nodes.get(0).deploy(app));
      Io.await("the first to be migrating").until(() -> database.count(VENDOR.waiting()) == 1);
      deployments = lab.meanwhile(() -> lab.together(others, node -> node.deploy(app)));
      Io.await("all eight to be migrating").until(() -> database.count(VENDOR.waiting()) == 8);
      assertThat(database.count(VENDOR.migrationLocks())).isPositive();
      nodes.get(0).kill();
    }
    deployments.join();

    lab.together(others, node -> node.place(lab.orders(20, node.name(), 10)));
    lab.assertBalancedWithNoRepeat(ALL);
    assertThat(database.query(VENDOR.definitions(), row -> row.getString(1)))
        .isEqualTo(asTheFileMakesIt);
    assertThat(database.count("outbox_migration")).isOne();
    assertThat(database.count(VENDOR.migrationLocks())).isZero();
  }

  @Row("D8")
  @OnBothServers
  void aSchemaThatDoesNotFitIsRefusedWithTheRemedy(ServerKind kind, Lab lab) {
    App app = App.of(Mail.class);
    Node node = lab.node(kind).deploy(app.publishOnly());
    node.place(lab.orders(10, "a", 2));
    node.undeploy();
    record Damage(String done, String undone, String... message) {}

    for (Damage damage :
        List.of(
            new Damage(
                "alter table outbox_parked rename to away",
                "alter table away rename to outbox_parked",
                "outbox_parked",
                "Restore them from a backup"),
            new Damage(
                "update outbox_migration set checksum = reverse(checksum)",
                "update outbox_migration set checksum = reverse(checksum)",
                "V1__outbox.sql",
                "correct the checksum"),
            new Damage(
                "insert into outbox_migration values (999, 'new', 999)",
                "update outbox_migration set oldest_code = 1",
                "migration 999",
                "Upgrade Outbox EE"))) {
      lab.database().execute(damage.done());
      assertThatThrownBy(() -> node.deploy(app)).hasMessageContainingAll(damage.message());
      lab.database().execute(damage.undone());
    }

    node.deploy(app);
    lab.assertBalancedWithNoRepeat(List.of(MAIL));
  }
}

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
import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.ServerKind;
import java.sql.Connection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** The schema is made once, and one that does not fit is refused. */
class SchemaIT {
  private static final String DEFINITIONS =
      """
      select concat_ws(' ', table_name, column_name, data_type, is_nullable, column_default)
      from information_schema.columns where table_schema = 'public'
      union all select indexdef from pg_indexes where schemaname = 'public' order by 1
      """;

  @Row("D7")
  @Slow
  @Test
  void eightNodesMigrateAtOnceAndTheFirstIsKilled(Lab lab) throws Exception {
    Database database = lab.database();
    database.execute(Database.migration());
    List<String> asTheFileMakesIt = database.query(DEFINITIONS, row -> row.getString(1));
    database.reset();
    List<Node> nodes = lab.nodes(8, lab::node);
    String waiting = "pg_stat_activity where wait_event_type = 'Lock'";

    Map<String, CompletableFuture<Void>> deployments = new HashMap<>();
    try (Connection obstacle = database.connect()) {
      // An uncommitted table of this name stops the migration near its end.
      obstacle.setAutoCommit(false);
      obstacle.createStatement().execute("create table outbox_receipt ()");
      nodes.forEach(
          node -> deployments.put(node.name(), lab.meanwhile(() -> node.deploy(App.FULL))));
      Io.await("all eight to be migrating").until(() -> database.count(waiting) == 8);
      List<String> first =
          database.query(
              "select application_name from " + waiting + " and wait_event = 'transactionid'",
              row -> row.getString(1));
      assertThat(first).hasSize(1);
      nodes.stream().filter(node -> first.contains(node.name())).forEach(Node::kill);
      deployments.remove(first.get(0));
    }
    deployments.values().forEach(CompletableFuture::join);

    lab.together(
        nodes.stream().filter(node -> deployments.containsKey(node.name())).toList(),
        node -> node.place(lab.orders(20, node.name(), 10)));
    lab.assertBalancedWithNoRepeat(ALL);
    assertThat(database.query(DEFINITIONS, row -> row.getString(1))).isEqualTo(asTheFileMakesIt);
    assertThat(database.count("outbox_migration")).isOne();
    assertThat(database.count("pg_locks where locktype = 'advisory'")).isZero();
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

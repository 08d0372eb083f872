package io.outboxee.it.faults;

import static io.outboxee.it.faults.app.consumers.Mail.MAIL;
import static io.outboxee.it.faults.lab.App.ALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.it.faults.app.consumers.Mail;
import io.outboxee.it.faults.app.parts.WithFlyway;
import io.outboxee.it.faults.app.parts.WithLiquibase;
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
import io.outboxee.it.harness.Wars;
import java.io.File;
import java.sql.Connection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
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
    assertThat(database.count("outbox_migration")).isEqualTo(2);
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

  @Row("D10")
  @OnBothServers
  void flywayInTheWarMakesTheTablesBesideTheApplicationsOwn(ServerKind kind, Lab lab) {
    assertMigrates(
        lab,
        kind,
        App.of(WithFlyway.class)
            .adding(
                war ->
                    war.addAsResource("db/migration/flyway.location")
                        .addAsLibraries(libraries("flyway-", "jackson-"))));

    assertThat(lab.database().count("flyway_schema_history where script = 'V1__customer.sql'"))
        .isOne();
    assertThat(lab.database().count("flyway_outbox_history where script like 'V%outbox.sql'"))
        .isEqualTo(2);
  }

  @Row("D10")
  @Slow
  @OnBothServers
  void liquibaseInTheWarMakesTheTablesBesideTheApplicationsOwn(ServerKind kind, Lab lab) {
    assertMigrates(
        lab,
        kind,
        App.of(WithLiquibase.class)
            .adding(
                war ->
                    war.addAsResource("db/changelog.yaml")
                        .addAsLibraries(
                            libraries("liquibase-", "opencsv-", "snakeyaml-", "commons-"))));
  }

  /** Only the application's tool may make tables. Its second start must find nothing to do. */
  private static void assertMigrates(Lab lab, ServerKind kind, App tool) {
    App app =
        tool.and(Mail.class)
            .adding(war -> war.addAsResource("db/migration/V1__customer.sql"))
            .set("outbox.migrate", false)
            .set("lab.dialect", VENDOR.folder());

    Node node = lab.node(kind).deploy(app);
    node.place(lab.orders(10, "a", 2));
    node.deploy(app).place(lab.orders(10, "a", 2));

    lab.assertBalancedWithNoRepeat(List.of(MAIL));
    assertThat(lab.database().count("customer")).isZero();
  }

  /** The jars on this test's class path whose names begin with one of these. */
  private static File[] libraries(String... prefixes) {
    return Wars.classPath().stream()
        .filter(jar -> Stream.of(prefixes).anyMatch(jar.getName()::startsWith))
        .toArray(File[]::new);
  }
}

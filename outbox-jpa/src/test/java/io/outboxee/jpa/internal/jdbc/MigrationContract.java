package io.outboxee.jpa.internal.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.outboxee.spi.Mark;
import io.outboxee.spi.store.Session;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import liquibase.Liquibase;
import liquibase.database.jvm.JdbcConnection;
import liquibase.resource.ClassLoaderResourceAccessor;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.junit.jupiter.api.Test;

abstract class MigrationContract {

  private final TestDatabase database;
  private final String family;

  MigrationContract(TestDatabase database) {
    this.database = database;
    this.family = Dialect.named(database.kind()).family();
  }

  private void prepare(String schema, String prefix, boolean migrate) {
    try (var fixture = database.fixture(schema, prefix);
        Session session = fixture.store().session()) {
      session.prepare(migrate);
      assertThat(session.log().head(Mark.START).continues()).isTrue();
    }
  }

  private String created() {
    String schema = database.newSchema();
    database.execute("create schema " + schema);
    return schema;
  }

  private void assertRefused(String schema, boolean migrate, String... words) {
    assertThatThrownBy(() -> prepare(schema, "", migrate))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContainingAll(words);
  }

  private void assumeFamily(String... families) {
    assumeTrue(List.of(families).contains(family));
  }

  @Test
  void withoutMigrationOnlyTheConfiguredSchemaIsChecked() {
    String other = database.scripted("");
    assertRefused(database.newSchema(), false, "V1__outbox.sql", "outbox.migrate is false");
    assertRefused(other.substring(0, other.length() - 1) + "_", false, "lack the migrations");
  }

  @Test
  void aDbaCanRunTheScriptForAnyPrefixAndSchema() {
    String schema = database.scripted("Events_");
    prepare(schema.toLowerCase(Locale.ROOT), "events_", false);
    prepare(schema.toUpperCase(Locale.ROOT), "EVENTS_", false);
    assertRefused(schema, false, "lack the migrations");
  }

  @Test
  void theLongestPrefixFits() {
    prepare(database.newSchema(), "p".repeat(40), true);
  }

  @Test
  void flywayCanRunTheFilesInAnEmptySchemaAndBesideOtherTables() {
    assumeFamily("postgresql", "mysql", "h2");
    for (String schema : List.of(database.newSchema(), withATable())) {
      flyway(schema).load().migrate();
      prepare(schema, "", false);
    }
  }

  @Test
  void flywayCanTakeOverTablesThatTheOutboxMade() {
    assumeFamily("postgresql", "mysql", "h2");
    String schema = withATable();
    prepare(schema, "", true);
    String highest =
        database.texts("select max(version) from " + schema + ".outbox_migration").get(0);

    flyway(schema).baselineVersion(highest).load().baseline();

    assertThat(flyway(schema).load().migrate().migrationsExecuted).isZero();
    prepare(schema, "", false);
  }

  /** Without this file, Flyway on Liberty does not find a folder in a jar. */
  @Test
  void theFolderIsMarkedForFlyway() {
    assertThat(getClass().getResource("/io/outboxee/jpa/" + family + "/flyway.location"))
        .isNotNull();
  }

  @Test
  void liquibaseCanRunTheFilesBesideOtherTables() throws Exception {
    assumeFamily("postgresql", "mysql", "h2");
    String schema = withATable();
    runLiquibase(schema);
    prepare(schema, "", false);
  }

  @Test
  void liquibaseCanTakeOverTablesThatTheOutboxMade() throws Exception {
    assumeFamily("postgresql", "mysql", "h2");
    String schema = withATable();
    prepare(schema, "", true);
    runLiquibase(schema);
    prepare(schema, "", false);
  }

  private String withATable() {
    String schema = created();
    database.execute("create table " + schema + ".customer (id bigint primary key)");
    return schema;
  }

  /** The manual's recipe. */
  private FluentConfiguration flyway(String schema) {
    return Flyway.configure()
        .dataSource(database.url(), database.user, database.password)
        .schemas(schema)
        .locations("classpath:io/outboxee/jpa/" + family)
        .failOnMissingLocations(true)
        .table("flyway_outbox_history")
        .baselineOnMigrate(true)
        .baselineVersion("0");
  }

  private void runLiquibase(String schema) throws Exception {
    System.setProperty("liquibase.analytics.enabled", "false");
    try (Connection connection = connectTo(schema);
        var liquibase =
            new Liquibase(
                "changelog.yaml",
                new ClassLoaderResourceAccessor(),
                new JdbcConnection(connection))) {
      liquibase.setChangeLogParameter("family", family);
      liquibase.update();
    }
  }

  @Test
  void theSchemaIsTheConnectionsByDefault() {
    assumeFamily("postgresql", "mysql", "h2");
    String schema = created();
    try (var fixture = TestDatabase.fixture(() -> connectTo(schema), "", Map.of());
        Session session = fixture.store().session()) {
      session.prepare(true);
    }
    prepare(schema, "", false);
  }

  private Connection connectTo(String schema) throws SQLException {
    Connection connection = database.connect();
    if (family.equals("mysql")) {
      connection.setCatalog(schema);
    } else {
      connection.setSchema(schema);
    }
    return connection;
  }

  @Test
  void nodesThatMigrateAtOnceMakeOneSchema() {
    assumeFamily("postgresql", "mysql", "sqlserver");
    String schema = database.newSchema();
    ExecutorService threads = Executors.newCachedThreadPool();
    IntStream.range(0, 8)
        .mapToObj(node -> CompletableFuture.runAsync(() -> prepare(schema, "", true), threads))
        .toList()
        .forEach(CompletableFuture::join);
    threads.shutdown();
    prepare(schema, "", false);
  }

  @Test
  void aMigrationThatCommitsEachStatementIsFinishedAfterAnInterruption() {
    assumeFamily("mysql", "h2");
    int first = Migration.of(Dialect.named(database.kind())).get(0).statements().size();
    for (int done : new int[] {1, 2, 3, first - 1, first, Integer.MAX_VALUE}) {
      String schema = created();
      List<String> statements = SqlFiles.split(Migration.script(family, "", schema));
      database.execute(
          String.join(";", statements.subList(0, Math.min(done, statements.size() - 1))));
      prepare(schema, "", true);
      assertHasTheIndexOfKeys(schema);
    }
  }

  @Test
  void tablesOfTheFirstMigrationGetTheSecondEvenIfTheirHistoryWasEmptied() {
    for (String history : List.of("", "delete from %s.outbox_migration")) {
      String schema = created();
      String script = Migration.script(family, "", schema);
      database.execute(script.substring(0, script.indexOf(';', script.indexOf("values (1, '"))));
      database.execute(history.formatted(schema));
      assertRefused(schema, false, "V2__outbox.sql", "outbox.migrate is false");

      prepare(schema, "", true);

      assertHasTheIndexOfKeys(schema);
    }
  }

  private void assertHasTheIndexOfKeys(String schema) {
    List<String> indexes = new ArrayList<>();
    try (Connection connection = database.connect()) {
      DatabaseMetaData metadata = connection.getMetaData();
      String table = metadata.storesUpperCaseIdentifiers() ? "OUTBOX_DELAYED" : "outbox_delayed";
      String catalog = family.equals("mysql") ? schema : null;
      for (ResultSet row = metadata.getIndexInfo(catalog, schema, table, false, true);
          row.next(); ) {
        indexes.add(String.valueOf(row.getString("INDEX_NAME")).toLowerCase(Locale.ROOT));
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
    assertThat(indexes).contains("outbox_delayed_key");
  }

  @Test
  void aSchemaThatIsNotOursIsRefusedWithTheRemedy() {
    String schema = database.scripted("");
    database.execute("drop table " + schema + ".outbox_parked");
    assertRefused(schema, true, "outbox_parked", "backup");
    database.execute("update " + schema + ".outbox_migration set checksum = 'other'");
    assertRefused(schema, true, "checksum other", "Deploy the Outbox EE that made the tables");
  }

  @Test
  void aNewerSchemaIsSharedOnlyIfItSaysSo() {
    String schema = database.scripted("");
    int known = Migration.LATEST;
    String insert = "insert into " + schema + ".outbox_migration values (%d, '%s', %d)";
    database.execute(insert.formatted(known + 1, "adds a column", known));
    prepare(schema, "", true);

    database.execute(insert.formatted(known + 2, "drops a column", known + 1));
    assertRefused(schema, true, "migration " + (known + 2), "Upgrade Outbox EE");
  }

  @Test
  void aTableInTheWayIsNamed() {
    String schema = created();
    database.execute("create table " + schema + ".outbox_log (line integer)");
    assertRefused(schema, true, "outbox_log", "outbox.table-prefix");
  }
}

package io.outboxee.jpa.internal.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.spi.Mark;
import io.outboxee.spi.Session;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import liquibase.Liquibase;
import liquibase.database.jvm.JdbcConnection;
import liquibase.resource.ClassLoaderResourceAccessor;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MigrationTest {

  private static final TestDatabase POSTGRESQL = TestDatabase.POSTGRESQL;

  private static void prepare(
      TestDatabase database, String schema, String prefix, boolean migrate) {
    try (var fixture = database.fixture(schema, prefix);
        Session session = fixture.store().session()) {
      session.prepare(migrate);
      assertThat(session.log().head(Mark.START).continues()).isTrue();
    }
  }

  private static String migrated(TestDatabase database) {
    String schema = database.newSchema();
    prepare(database, schema, "", true);
    return schema;
  }

  private static void assertRefused(
      TestDatabase database, String schema, boolean migrate, String... words) {
    assertThatThrownBy(() -> prepare(database, schema, "", migrate))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContainingAll(words);
  }

  @ParameterizedTest
  @EnumSource
  void eachFileRecordsItsOwnChecksum(TestDatabase database) {
    for (Migration migration : Migration.of(Dialect.named(database.name()))) {
      List<String> statements = migration.statements();
      assertThat(statements.get(statements.size() - 1))
          .startsWith(
              "insert into outbox_migration values (%d, '%s', "
                  .formatted(migration.version(), migration.checksum()));
    }
  }

  @ParameterizedTest
  @EnumSource
  void withoutMigrationTheSchemaIsOnlyChecked(TestDatabase database) {
    assertRefused(
        database, database.newSchema(), false, "V1__outbox.sql", "outbox.migrate is false");
  }

  @ParameterizedTest
  @EnumSource
  void aDbaCanRunTheScriptForAnyPrefixAndSchema(TestDatabase database) {
    String schema = database.newSchema();
    database.execute("create schema " + schema);
    database.execute(Migration.script(database.name(), "Events_", schema));
    prepare(database, schema.toLowerCase(Locale.ROOT), "events_", false);
    prepare(database, schema.toUpperCase(Locale.ROOT), "EVENTS_", false);
    assertRefused(database, schema, false, "lack the migrations");
  }

  @Test
  void flywayCanRunTheFiles() {
    String schema = POSTGRESQL.newSchema();
    Flyway.configure()
        .dataSource(POSTGRESQL.url(), null, null)
        .schemas(schema)
        .locations("classpath:io/outboxee/jpa/postgresql")
        .load()
        .migrate();
    prepare(POSTGRESQL, schema, "", false);
  }

  @Test
  void liquibaseCanRunTheFiles() throws Exception {
    String schema = POSTGRESQL.newSchema();
    POSTGRESQL.execute("create schema " + schema);
    System.setProperty("liquibase.analytics.enabled", "false");
    try (Connection connection =
            DriverManager.getConnection(POSTGRESQL.url() + "&currentSchema=" + schema);
        var liquibase =
            new Liquibase(
                "io/outboxee/jpa/postgresql/V1__outbox.sql",
                new ClassLoaderResourceAccessor(),
                new JdbcConnection(connection))) {
      liquibase.update();
    }
    prepare(POSTGRESQL, schema, "", false);
  }

  @Test
  void nodesThatMigrateAtOnceMakeOneSchema() {
    String schema = POSTGRESQL.newSchema();
    ExecutorService threads = Executors.newCachedThreadPool();
    IntStream.range(0, 8)
        .mapToObj(
            node ->
                CompletableFuture.runAsync(() -> prepare(POSTGRESQL, schema, "", true), threads))
        .toList()
        .forEach(CompletableFuture::join);
    threads.shutdown();
    prepare(POSTGRESQL, schema, "", false);
  }

  @Test
  void anInterruptedMigrationIsFinishedOnH2() {
    String schema = TestDatabase.H2.newSchema();
    TestDatabase.H2.execute("create schema " + schema);
    SqlFiles.split(Migration.script("h2", "", schema)).stream()
        .limit(5)
        .forEach(TestDatabase.H2::execute);
    prepare(TestDatabase.H2, schema, "", true);
  }

  @Test
  void aStartWithNothingToMigrateWaitsForNoBusinessTransaction() throws SQLException {
    String schema = migrated(POSTGRESQL);
    try (Connection other = POSTGRESQL.connect();
        Statement statement = other.createStatement()) {
      other.setAutoCommit(false);
      for (String table : TableNames.TABLES) {
        statement.execute("lock table " + schema + ".outbox_" + table + " in exclusive mode");
      }
      prepare(POSTGRESQL, schema, "", true);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aSchemaThatIsNotOursIsRefusedWithTheRemedy(TestDatabase database) {
    String schema = migrated(database);
    database.execute("drop table " + schema + ".outbox_parked");
    assertRefused(database, schema, true, "outbox_parked", "backup");
    database.execute("update " + schema + ".outbox_migration set checksum = 'other'");
    assertRefused(
        database, schema, true, "checksum other", "Deploy the Outbox EE that made the tables");
  }

  @ParameterizedTest
  @EnumSource
  void aNewerSchemaIsSharedOnlyIfItSaysSo(TestDatabase database) {
    String schema = migrated(database);
    database.execute("insert into " + schema + ".outbox_migration values (2, 'adds a column', 1)");
    prepare(database, schema, "", true);
    database.execute("insert into " + schema + ".outbox_migration values (3, 'drops a column', 2)");
    assertRefused(database, schema, true, "migration 3", "Upgrade Outbox EE");
  }

  @Test
  void aTableInTheWayIsNamed() {
    String schema = POSTGRESQL.newSchema();
    POSTGRESQL.execute(
        "create schema " + schema + "; create table " + schema + ".outbox_log (line text)");
    assertRefused(POSTGRESQL, schema, true, "outbox_log", "outbox.table-prefix");
  }

  @Test
  void anUnknownDatabaseOrAnOddNameIsRefused() {
    assertThatThrownBy(() -> Migration.script("Oracle", "", ""))
        .hasMessageContaining("It supports PostgreSQL 13.0 or later, H2 2.2 or later");
    assertThatThrownBy(() -> Migration.script("h2", "a; drop", "x\"y"))
        .hasMessageContainingAll("outbox.table-prefix", "outbox.db-schema");
  }
}

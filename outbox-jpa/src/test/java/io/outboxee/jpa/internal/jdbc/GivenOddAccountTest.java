package io.outboxee.jpa.internal.jdbc;

import static io.outboxee.jpa.internal.jdbc.TestDatabase.GIVEN;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.contract.StoreContract;
import io.outboxee.contract.StoreFixture;
import io.outboxee.spi.store.Session;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The contract once more: on the tables of the DBA's script, under an account that has only the
 * grants in the manual, and with the most awkward settings of the driver and the session.
 */
@EnabledIfSystemProperty(named = TestDatabase.URL_PROPERTY, matches = ".*")
class GivenOddAccountTest extends StoreContract {

  private static final String USER = "outbox_test_" + ProcessHandle.current().pid();
  private static final String PASSWORD = "Aa1" + UUID.randomUUID();

  /** How to make and drop the account, the options of its driver, and what its sessions set. */
  private record Odd(String create, String drop, Map<String, String> options, String session) {}

  private static final String MYSQL_SESSION =
      """
      set sql_mode = 'ANSI,HIGH_NOT_PRECEDENCE,ONLY_FULL_GROUP_BY,PAD_CHAR_TO_FULL_LENGTH',
        time_zone = '+13:00', sql_select_limit = 1, sql_safe_updates = 1, sql_auto_is_null = 1,
        auto_increment_increment = 7, default_storage_engine = MyISAM;
      set names latin1 collate latin1_german1_ci
      """;

  private static Odd odd() {
    String mySqlUser = "create user %s identified by '%s'";
    return switch (GIVEN.kind()) {
      case "mariadb" ->
          new Odd(
              mySqlUser,
              "drop user %s",
              Map.of(
                  "useAffectedRows", "true", "useBulkStmts", "true", "useServerPrepStmts", "true"),
              MYSQL_SESSION);
      case "mysql" ->
          new Odd(
              mySqlUser,
              "drop user %s",
              Map.of(
                  "useAffectedRows", "true",
                  "rewriteBatchedStatements", "true",
                  "useServerPrepStmts", "true",
                  "characterEncoding", "ISO-8859-1",
                  "databaseTerm", "SCHEMA"),
              MYSQL_SESSION);
      case "sqlserver" ->
          new Odd(
              "create login %1$s with password = '%2$s'; create user %1$s",
              "drop user %1$s; drop login %1$s",
              Map.of("sendStringParametersAsUnicode", "false", "lastUpdateCount", "false"),
              "set nocount on; set xact_abort on; set language German; set quoted_identifier off;"
                  + " set transaction isolation level serializable");
      default ->
          new Odd(
              "create user %s password '%s'",
              "drop user %s",
              Map.of("reWriteBatchedInserts", "true", "prepareThreshold", "0"),
              "set time zone 'Pacific/Apia'; set search_path = ''; set bytea_output = escape");
    };
  }

  @BeforeAll
  static void createAccount() {
    GIVEN.execute(odd().create().formatted(USER, PASSWORD));
  }

  @AfterAll
  static void dropAccount() {
    GIVEN.execute(odd().drop().formatted(USER));
  }

  @AfterEach
  void dropSchemas() {
    GIVEN.dropSchemas();
  }

  @Override
  protected StoreFixture newFixture() {
    return fixtureWith(documentedGrants());
  }

  private static StoreFixture fixtureWith(String grants) {
    String schema = GIVEN.scripted("");
    GIVEN.execute(grants.replace("shop_app", USER).replaceAll("\\bshop\\b", schema));
    return TestDatabase.fixture(GivenOddAccountTest::connect, schema, Map.of());
  }

  @ParameterizedTest
  @ValueSource(strings = {"select", "insert", "update", "delete"})
  void anAccountThatLacksAGrantIsRefusedAtTheStart(String right) {
    String grants =
        documentedGrants().replace(right + ", ", "").replace(", " + right + " on", " on");

    try (StoreFixture fixture = fixtureWith(grants);
        Session session = fixture.store().session()) {
      assertThatThrownBy(() -> session.prepare(true))
          .isInstanceOf(IllegalStateException.class)
          .hasMessageContaining("Grant the account select, insert, update and delete");
    }
  }

  private static String documentedGrants() {
    String manual =
        LocalTransactions.unchecked(() -> Files.readString(Path.of("../docs/databases.md")));
    return Pattern.compile("(?m)^-- (.*)\\n((?:grant .*\\n)+)")
        .matcher(manual)
        .results()
        .filter(
            block ->
                Dialect.named(block.group(1).split(" and ")[0])
                    .family()
                    .equals(Dialect.named(GIVEN.kind()).family()))
        .findFirst()
        .orElseThrow()
        .group(2);
  }

  private static Connection connect() throws SQLException {
    var properties = new Properties();
    properties.putAll(odd().options());
    properties.putAll(Map.of("user", USER, "password", PASSWORD));
    Connection connection = DriverManager.getConnection(GIVEN.url(), properties);
    try (Statement statement = connection.createStatement()) {
      for (String sql : SqlFiles.split(odd().session())) {
        statement.execute(sql);
      }
    }
    return connection;
  }
}

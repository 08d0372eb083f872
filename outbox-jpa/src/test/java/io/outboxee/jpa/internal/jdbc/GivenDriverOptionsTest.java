package io.outboxee.jpa.internal.jdbc;

import static io.outboxee.jpa.internal.jdbc.TestDatabase.GIVEN;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.outboxee.contract.StoreContract;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** The contract under the options that teams give their drivers, several at a time. */
@EnabledIfSystemProperty(named = TestDatabase.URL_PROPERTY, matches = ".*")
@ParameterizedClass
@MethodSource("options")
class GivenDriverOptionsTest extends StoreContract {

  /** No option of a driver: it has the connection look like one through PgBouncer. */
  private static final String POOLER = "pooler";

  private final Properties options = new Properties();

  GivenDriverOptionsTest(String line) {
    Stream.of(line.split(" "))
        .map(option -> option.split("=", 2))
        .forEach(pair -> options.put(pair[0], pair[1]));
    options.putAll(Map.of("user", GIVEN.user, "password", GIVEN.password));
  }

  static Stream<String> options() {
    return switch (GIVEN.kind()) {
      case "mariadb" ->
          Stream.of(
              "defaultFetchSize=2 useServerPrepStmts=true disablePipeline=true autocommit=false",
              "allowMultiQueries=true useCompression=true useCatalogTerm=SCHEMA"
                  + " sessionVariables=sql_mode=NO_BACKSLASH_ESCAPES");
      case "mysql" ->
          Stream.of(
              "useCursorFetch=true defaultFetchSize=2 cachePrepStmts=true",
              "allowMultiQueries=true useLocalSessionState=true useLocalTransactionState=true"
                  + " elideSetAutoCommits=true useCompression=true useOldAliasMetadataBehavior=true"
                  + " sessionVariables=sql_mode=NO_BACKSLASH_ESCAPES");
      case "sqlserver" ->
          Stream.of("selectMethod=cursor responseBuffering=full prepareMethod=prepare");
      default ->
          Stream.of(
              "defaultRowFetchSize=2 stringtype=unspecified autosave=conservative"
                  + " binaryTransfer=false",
              "prepareThreshold=-1 autosave=always cleanupSavepoints=true",
              "preferQueryMode=simple",
              POOLER + "=true prepareThreshold=0 autosave=always defaultRowFetchSize=2");
    };
  }

  @Override
  protected TestDatabase.Fixture newFixture() {
    return TestDatabase.fixture(this::connect, GIVEN.newSchema(), Map.of());
  }

  private Connection connect() throws SQLException {
    Connection connection = DriverManager.getConnection(GIVEN.url(), options);
    return options.containsKey(POOLER) ? TestDatabase.throughPooler(connection) : connection;
  }

  @AfterEach
  void dropSchemas() {
    GIVEN.dropSchemas();
  }

  @Nested
  class Transactions extends TransactionContract {
    Transactions() {
      super(GIVEN, newFixture());
    }

    @BeforeEach
    void needsSavepoints() {
      assumeFalse(
          options.containsKey("cleanupSavepoints"), "The driver releases the application's too");
    }
  }
}

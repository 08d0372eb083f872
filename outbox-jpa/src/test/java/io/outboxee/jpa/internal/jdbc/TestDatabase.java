package io.outboxee.jpa.internal.jdbc;

import io.outboxee.contract.StoreFixture;
import io.outboxee.spi.Settings;
import io.outboxee.spi.store.Store;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;

/** A database for the tests, in which each fixture has a schema of its own. */
final class TestDatabase {

  static final String URL_PROPERTY = "outbox.test.url";

  static final TestDatabase H2 =
      new TestDatabase(() -> "jdbc:h2:mem:outbox;DB_CLOSE_DELAY=-1", "", "");
  static final TestDatabase POSTGRESQL =
      new TestDatabase(() -> Embedded.SERVER.getJdbcUrl("postgres", "postgres"), "postgres", "");

  /** The one that the system properties name. */
  static final TestDatabase GIVEN =
      new TestDatabase(
          () -> System.getProperty(URL_PROPERTY),
          System.getProperty("outbox.test.user", "outbox"),
          System.getProperty("outbox.test.password", "outbox"));

  private static final class Embedded {
    static final EmbeddedPostgres SERVER = LocalTransactions.unchecked(EmbeddedPostgres::start);
  }

  private final Supplier<String> url;
  final String user;
  final String password;
  private final List<String> schemas = new ArrayList<>();

  TestDatabase(Supplier<String> url, String user, String password) {
    this.url = url;
    this.user = user;
    this.password = password;
  }

  String url() {
    return url.get();
  }

  /** The name of its folder of SQL files. */
  String kind() {
    return url().split(":")[1];
  }

  Connection connect() throws SQLException {
    return DriverManager.getConnection(url(), user, password);
  }

  /** A schema's name that is not in use, spelt as the database would. */
  String newSchema() {
    String schema = "outbox_test_" + ThreadLocalRandom.current().nextLong(1L << 40);
    schemas.add(schema);
    return kind().equals("h2") ? schema.toUpperCase(Locale.ROOT) : schema;
  }

  /** A new schema in which a DBA has run the script for this prefix. */
  String scripted(String prefix) {
    String schema = newSchema();
    execute("create schema " + schema);
    execute(Migration.script(kind(), prefix, schema));
    return schema;
  }

  void dropSchemas() {
    schemas.forEach(this::drop);
    schemas.clear();
  }

  private void drop(String schema) {
    if (kind().equals("sqlserver")) {
      texts("select name from sys.tables where schema_id = schema_id('" + schema + "')")
          .forEach(table -> execute("drop table " + schema + "." + table));
    }
    boolean cascade = List.of("h2", "postgresql").contains(kind());
    execute("drop schema if exists " + schema + (cascade ? " cascade" : ""));
  }

  void execute(String script) {
    withStatement(
        statement -> {
          for (String sql : SqlFiles.split(script)) {
            statement.execute(sql);
          }
          return script;
        });
  }

  /** The rows of a query, each with a space between its columns. */
  List<String> texts(String query) {
    return withStatement(statement -> texts(statement.getConnection(), query));
  }

  static List<String> texts(Connection connection, String query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        List<String> columns = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          columns.add(result.getString(column));
        }
        rows.add(String.join(" ", columns));
      }
      return rows;
    }
  }

  private interface Use<T> {
    T of(Statement statement) throws SQLException;
  }

  private <T> T withStatement(Use<T> use) {
    return LocalTransactions.unchecked(
        () -> {
          try (Connection connection = connect();
              Statement statement = connection.createStatement()) {
            return use.of(statement);
          }
        });
  }

  /** A connection that hides its driver counts as one through a pooler. */
  static Connection throughPooler(Connection connection) {
    return LocalTransactions.intercept(
        connection,
        "unwrap",
        hidden -> {
          throw new SQLException("Not a wrapper");
        });
  }

  Fixture fixture(String schema, String prefix) {
    return fixture(this::connect, schema, Map.of("outbox.table-prefix", prefix));
  }

  static Fixture fixture(
      Callable<Connection> connections, String schema, Map<String, String> moreSettings) {
    var transactions = new LocalTransactions(connections);
    var settings = new HashMap<>(Map.of("outbox.db-schema", schema, "outbox.lease", "1m"));
    settings.putAll(moreSettings);
    return new Fixture(
        new JdbcStore(transactions.dataSource(), transactions, transactions, Settings.of(settings)),
        transactions,
        schema,
        new Database(transactions.dataSource(), Settings.of(settings)));
  }

  record Fixture(Store store, LocalTransactions transactions, String schema, Database database)
      implements StoreFixture {

    @Override
    public void hastenDelayedEvents(Duration time) {
      LocalTransactions.unchecked(
          () -> {
            try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
              connection.setAutoCommit(true);
              return statement.executeUpdate(
                  "update %s set due_at = due_at - %d where id > 0"
                      .formatted(
                          database.own(connection).statements().names().table("delayed"),
                          time.toMillis()));
            }
          });
    }

    @Override
    public Transaction begin() {
      return transactions.begin();
    }

    @Override
    public void close() {
      transactions.close();
    }
  }
}

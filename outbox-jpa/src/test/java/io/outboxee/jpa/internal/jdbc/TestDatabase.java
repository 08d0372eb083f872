package io.outboxee.jpa.internal.jdbc;

import io.outboxee.contract.StoreFixture;
import io.outboxee.spi.Settings;
import io.outboxee.spi.Store;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** A database for the tests, in which each fixture has a schema of its own. */
enum TestDatabase {
  H2 {
    @Override
    String url() {
      return "jdbc:h2:mem:outbox;DB_CLOSE_DELAY=-1";
    }
  },
  POSTGRESQL {
    private EmbeddedPostgres server;

    @Override
    synchronized String url() {
      if (server == null) {
        server = LocalTransactions.unchecked(EmbeddedPostgres::start);
      }
      return server.getJdbcUrl("postgres", "postgres");
    }
  };

  private static final AtomicInteger SCHEMAS = new AtomicInteger();

  abstract String url();

  Connection connect() throws SQLException {
    return DriverManager.getConnection(url());
  }

  /** A schema's name that is not in use, spelt as the database would. */
  String newSchema() {
    return (this == H2 ? "SHOP" : "shop") + SCHEMAS.incrementAndGet();
  }

  void execute(String sql) {
    LocalTransactions.unchecked(
        () -> {
          try (Connection connection = connect();
              Statement statement = connection.createStatement()) {
            return statement.execute(sql);
          }
        });
  }

  Fixture fixture(String schema, String prefix) {
    var transactions = new LocalTransactions(this::connect);
    var settings =
        Settings.of(
            Map.of(
                "outbox.db-schema", schema, "outbox.table-prefix", prefix, "outbox.lease", "1m"));
    return new Fixture(
        new JdbcStore(transactions.dataSource(), transactions, transactions, settings),
        transactions);
  }

  record Fixture(Store store, LocalTransactions transactions) implements StoreFixture {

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

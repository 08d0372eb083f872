package io.outboxee.jpa.internal.jdbc;

import io.outboxee.internal.engine.EngineSettings;
import io.outboxee.internal.event.Events;
import io.outboxee.spi.LogStore;
import io.outboxee.spi.Settings;
import io.outboxee.spi.StoredEvent;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The data source, and the dialect and statements that fit it, known from the first connection. */
final class Database {

  private static final Duration SHORTEST_TIMEOUT = Duration.ofSeconds(10);

  private final DataSource dataSource;
  private final Function<Dialect, TableNames> configured;
  private final Duration lease;
  private final int maxPayload;
  private volatile @Nullable Statements statements;
  private volatile boolean knownToJoin;

  Database(DataSource dataSource, Settings settings) {
    this.dataSource = dataSource;
    this.configured = TableNames.read(settings);
    this.lease = EngineSettings.read(settings).lease();
    this.maxPayload = Events.maxPayload(settings);
  }

  /** How long a request of the library's own may go unanswered. */
  int networkTimeout() {
    return (int) Math.max(lease.toMillis(), SHORTEST_TIMEOUT.toMillis());
  }

  Connection connect() throws SQLException {
    return dataSource.getConnection();
  }

  Sql sql(Connection connection) throws SQLException {
    Statements known = statements;
    return new Sql(connection, known == null ? recognise(connection) : known);
  }

  /** Does something on the connection of the caller's transaction. */
  <T> T inCallersTransaction(Sql.Work<T> work) throws SQLException {
    try (Connection connection = connect()) {
      return work.run(joined(connection));
    }
  }

  /** Checks that a connection is in the caller's transaction. */
  Sql joined(Connection connection) throws SQLException {
    if (!knownToJoin && !joins(connection)) {
      throw new IllegalStateException(
          "The outbox's data source does not take part in the JTA transaction, so events would not"
              + " commit with the business data. Make it a JTA data source, or set"
              + " outbox.datasource to the one that the business data uses.");
    }
    knownToJoin = true;
    return sql(connection);
  }

  /**
   * JDBC forbids auto-commit inside a JTA transaction. Liberty reports it as on all the same, but
   * refuses to have it set once the connection has enlisted, which a statement makes it do.
   */
  private static boolean joins(Connection connection) throws SQLException {
    if (!connection.getAutoCommit()) {
      return true;
    }
    connection.createStatement().close();
    try {
      connection.setAutoCommit(true);
      return false;
    } catch (SQLException forbidden) {
      return true;
    }
  }

  private synchronized Statements recognise(Connection connection) throws SQLException {
    Statements known = statements;
    if (known == null) {
      Statements unsettled = statementsFor(Dialect.of(connection.getMetaData()));
      known = statementsFor(new Catalog(new Sql(connection, unsettled)).settled());
      statements = known;
    }
    return known;
  }

  Statements statementsFor(Dialect dialect) {
    return statementsFor(configured.apply(dialect));
  }

  private Statements statementsFor(TableNames names) {
    return new Statements(
        names,
        Map.of(
            "page", String.valueOf(LogStore.PAGE),
            "partitions", String.valueOf(StoredEvent.PARTITIONS),
            "schema", names.quotedSchema(),
            "channel", names.channel(),
            "sender", UUID.randomUUID().toString(),
            "idle-timeout", String.valueOf(Math.max(1000, Math.min(lease.toMillis() / 2, 5000))),
            "lock-timeout", String.valueOf(networkTimeout() * 3 / 4),
            "network-timeout", String.valueOf(networkTimeout()),
            "largest-request", String.valueOf(StagingBuffer.largestRequest(maxPayload))));
  }
}

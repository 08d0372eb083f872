package io.outboxee.jpa.internal.jdbc;

import io.outboxee.spi.Settings;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.LogStore;
import io.outboxee.support.EngineSettings;
import io.outboxee.support.Limits;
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
  private final Enlistment enlistment = new Enlistment();
  private volatile @Nullable Statements statements;

  Database(DataSource dataSource, Settings settings) {
    this.dataSource = dataSource;
    this.configured = TableNames.read(settings);
    this.lease = EngineSettings.read(settings).lease();
    this.maxPayload = Limits.maxPayload(settings);
  }

  /** How long a request of the library's own may go unanswered. */
  int networkTimeout() {
    return (int) Math.max(lease.toMillis(), SHORTEST_TIMEOUT.toMillis());
  }

  Connection connect() throws SQLException {
    return dataSource.getConnection();
  }

  private Sql sql(Connection connection) throws SQLException {
    Statements known = statements;
    return new Sql(connection, known == null ? recognise(connection) : known);
  }

  /** Does something on the connection of the caller's transaction. */
  <T> T inCallersTransaction(Sql.Work<T> work) throws SQLException {
    try (Connection connection = connect()) {
      return work.run(joined(connection));
    }
  }

  /** Checks that a connection is in the caller's transaction, and on the outbox's database. */
  Sql joined(Connection connection) throws SQLException {
    Sql sql = sql(connection);
    enlistment.check(sql);
    return sql;
  }

  /** Takes a connection that the library keeps as the one that says which database is served. */
  Sql own(Connection connection) throws SQLException {
    Sql sql = sql(connection);
    enlistment.serve(sql);
    return sql;
  }

  private synchronized Statements recognise(Connection connection) throws SQLException {
    Statements known = statements;
    if (known == null) {
      var unsettled = new Sql(connection, statementsFor(Dialect.of(connection)));
      long lockWait = unsettled.named("pool-lock-timeout").number().orElse(0);
      known = statementsFor(new Catalog(unsettled).settled(), lockWait);
      statements = known;
    }
    return known;
  }

  Statements statementsFor(Dialect dialect) {
    return statementsFor(configured.apply(dialect), 0);
  }

  private Statements statementsFor(TableNames names, long poolLockTimeout) {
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
            "saved-lock-timeout", String.valueOf(poolLockTimeout),
            "network-timeout", String.valueOf(networkTimeout()),
            "largest-request", String.valueOf(StagedInsert.largestRequest(maxPayload))));
  }
}

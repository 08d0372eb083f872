package io.outboxee.it.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.Postgres;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * PostgreSQL with {@code fsync} on, and what it counts. The driver's own statements do not count.
 */
final class Database implements AutoCloseable {

  private static final String NAME = "postgres";
  private static final String WORK =
      " from pg_stat_statements where query !~* '^\\s*(begin|commit|rollback)\\s*$'";
  private static final String TRANSACTIONS =
      "select pg_snapshot_xmax(pg_current_snapshot())::text::bigint";
  private static final String WAL = "select pg_current_wal_insert_lsn() - '0/0'";

  private final Postgres postgres =
      Postgres.start(
          Map.of(
              "shared_preload_libraries", "pg_stat_statements",
              "shared_buffers", "512MB",
              "autovacuum", "off",
              "checkpoint_timeout", "1h",
              "max_wal_size", "16GB"));
  private final Connection connection = Io.get(() -> postgres.connect(NAME));

  /** Work done: statements but for BEGIN and COMMIT, commits that wrote, and bytes of WAL. */
  record Cost(long statements, long commits, long walBytes) {}

  Database() {
    execute("set pg_stat_statements.track = none");
    execute(Io.get(Database::schema));
  }

  String url() {
    return postgres.url(NAME);
  }

  /** Begins to count. The result gives the cost so far. */
  Supplier<Cost> meter() {
    execute("select pg_stat_statements_reset()");
    long transactions = number(TRANSACTIONS);
    long wal = number(WAL);
    return () ->
        new Cost(
            number("select coalesce(sum(calls), 0)" + WORK),
            number(TRANSACTIONS) - transactions,
            number(WAL) - wal);
  }

  /** The statements that took longest since {@link #meter}. */
  List<String> costliest() {
    return column(
        "select format('%8s calls %8s rows %7s ms  %s', calls, rows, round(total_exec_time),"
            + " left(regexp_replace(query, '\\s+', ' ', 'g'), 140))"
            + WORK
            + " order by total_exec_time desc limit 10");
  }

  /** Clears a turn's traces away, so that the next does not pay for them. */
  void tidy() {
    execute("truncate purchase, plain_event, booking, scheduled_tasks");
    execute(
        "vacuum "
            + String.join(
                ",", column("select tablename from pg_tables where tablename ~ '^outbox_'")));
  }

  /** Opens a snapshot, which keeps every row that dies from now on until it is closed. */
  Connection holdSnapshot() throws SQLException {
    Connection holder = postgres.connect(NAME);
    try (Statement statement = holder.createStatement()) {
      statement.execute("begin isolation level repeatable read; select count(*) from outbox_head");
    }
    return holder;
  }

  long rows(String table) {
    return number("select count(*) from " + table);
  }

  long number(String query) {
    return Long.parseLong(column(query).get(0));
  }

  void execute(String sql) {
    Io.run(
        () -> {
          try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
          }
        });
  }

  @Override
  public void close() {
    try (postgres) {
      Io.run(connection::close);
    }
  }

  private List<String> column(String query) {
    return Io.get(
        () -> {
          try (Statement statement = connection.createStatement();
              ResultSet rows = statement.executeQuery(query)) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
              values.add(rows.getString(1));
            }
            return values;
          }
        });
  }

  private static String schema() throws IOException {
    try (InputStream in = requireNonNull(Database.class.getResourceAsStream("schema.sql"))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}

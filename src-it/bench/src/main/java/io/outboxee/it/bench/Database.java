package io.outboxee.it.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.outboxee.it.harness.DatabaseKind;
import io.outboxee.it.harness.DatabaseServer;
import io.outboxee.it.harness.Io;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * A database whose commits are durable, and what it counts. The benchmark's own statements do not
 * count.
 */
abstract class Database implements AutoCloseable {

  private static final String NAME = "bench";

  private final DatabaseServer server;
  private final Connection connection;

  /** Work done: statements but for BEGIN and COMMIT, commits, and bytes of write-ahead log. */
  record Cost(long statements, long commits, long walBytes) {}

  Database(DatabaseServer server, String schemaFile) {
    this.server = server;
    server.createDatabase(NAME);
    server.execute(NAME, Io.get(() -> resource(schemaFile)));
    connection = Io.get(() -> server.connect(NAME));
  }

  /** Starts the one that the system property {@code database} names. */
  static Database start(Options options) {
    DatabaseKind kind = DatabaseKind.chosen();
    return kind == DatabaseKind.POSTGRESQL
        ? new PostgresDatabase()
        : new InnoDatabase(kind, options.statements());
  }

  DatabaseKind kind() {
    return server.kind();
  }

  String url() {
    return server.url(NAME);
  }

  /** Begins to count. The result gives the cost so far. */
  abstract Supplier<Cost> meter();

  /** The statements that took longest since {@link #meter}. */
  abstract List<String> costliest();

  /** Brings the planner's statistics of a table up to date. */
  abstract void analyze(String table);

  /** Waits until the rows that were deleted are gone, or takes them away. */
  abstract void cleanUp();

  /** Clears a turn's traces away, so that the next does not pay for them. */
  void tidy() {
    List.of("purchase", "plain_event", "booking", "scheduled_tasks")
        .forEach(table -> execute("truncate " + table));
    cleanUp();
  }

  /** Opens a snapshot, which keeps every row that dies from now on until it is closed. */
  Connection holdSnapshot() throws SQLException {
    Connection holder = server.connect(NAME);
    holder.setAutoCommit(false);
    holder.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
    try (Statement statement = holder.createStatement()) {
      statement.execute("select count(*) from outbox_head");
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
    try (server) {
      Io.run(connection::close);
    }
  }

  /** The last column of a result. */
  List<String> column(String query) {
    return Io.get(
        () -> {
          try (Statement statement = connection.createStatement();
              ResultSet rows = statement.executeQuery(query)) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
              values.add(rows.getString(rows.getMetaData().getColumnCount()));
            }
            return values;
          }
        });
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = requireNonNull(Database.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}

package io.outboxee.it.faults.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.it.harness.DatabaseKind;
import io.outboxee.it.harness.DatabaseServer;
import io.outboxee.it.harness.Io;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The lab's database, with the application's two tables. */
public final class Database implements AutoCloseable {
  /** Its name on the server. */
  public static final String NAME = "lab";

  static final String TABLES =
      """
      create table sale (id bigint not null, orderKey text not null);
      create table effect (id bigint not null, consumer text not null, written serial)
      """;

  private final DatabaseServer server = DatabaseKind.chosen().start();

  /** Reads one row of a result. */
  public interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  Database() {
    server.createDatabase(NAME);
  }

  /** Its server. */
  public DatabaseServer server() {
    return server;
  }

  /** The URL of this database behind a port. */
  public static String urlAt(int port) {
    return DatabaseKind.chosen().url(port, NAME);
  }

  /** Opens a connection. */
  public Connection connect() throws SQLException {
    return server.connect(NAME);
  }

  /**
   * Opens a transaction whose snapshot keeps old rows from being cleaned up, until it is closed.
   */
  public Connection openSnapshot() throws SQLException {
    Connection connection = connect();
    connection.setAutoCommit(false);
    connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
    connection.createStatement().execute("select count(*) from sale");
    return connection;
  }

  /** Runs statements. */
  public void execute(String sql) {
    server.execute(NAME, sql);
  }

  /** Runs a query. */
  public <T> List<T> query(String sql, RowReader<T> reader) {
    return Io.get(
        () -> {
          try (Connection connection = connect();
              ResultSet row = connection.createStatement().executeQuery(sql)) {
            List<T> rows = new ArrayList<>();
            while (row.next()) {
              rows.add(reader.read(row));
            }
            return rows;
          }
        });
  }

  /** Counts the rows of a table, which a condition may follow. */
  public long count(String from) {
    return query("select count(*) from " + from, row -> row.getLong(1)).get(0);
  }

  /** Drops everything, and creates the application's tables. */
  public void reset() {
    execute(Vendor.CHOSEN.empty() + "; " + TABLES);
  }

  /** The files from which a DBA creates the outbox's tables, one after the other. */
  public static String migration() {
    return migration(1) + migration(2);
  }

  private static String migration(int version) {
    String path = "/io/outboxee/jpa/%s/V%d__outbox.sql".formatted(Vendor.CHOSEN.folder(), version);
    return Io.get(
        () -> {
          try (InputStream in = Database.class.getResourceAsStream(path)) {
            return new String(in.readAllBytes(), UTF_8);
          }
        });
  }

  List<String> tables() {
    return query(
        "select tablename from pg_tables where schemaname = 'public'", row -> row.getString(1));
  }

  @Override
  public void close() {
    server.close();
  }
}

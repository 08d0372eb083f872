package io.outboxee.it.faults.lab;

import io.outboxee.it.harness.DatabaseServer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/**
 * A logical backup, as {@code pg_dump} makes one: the rows of each table in one snapshot, and the
 * values of the sequences. The embedded PostgreSQL comes without that program.
 */
public record Dump(Map<String, byte[]> tables, List<String> sequences) {
  /** Dumps the lab's database. */
  public static Dump of(Database database) throws SQLException, IOException {
    Map<String, byte[]> tables = new TreeMap<>();
    try (Connection connection = database.connect()) {
      connection.setAutoCommit(false);
      connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
      for (String table : database.tables()) {
        var rows = new ByteArrayOutputStream();
        copier(connection).copyOut("copy " + table + " to stdout", rows);
        tables.put(table, rows.toByteArray());
      }
    }
    return new Dump(
        tables,
        database.query(
            "select format('select setval(%L, %s)', sequencename, last_value) from pg_sequences"
                + " where last_value is not null",
            row -> row.getString(1)));
  }

  /**
   * Makes a new cluster on the wiped one's port. The database gets its name when it is complete.
   */
  public void restoreIntoNewCluster(Database database) throws SQLException, IOException {
    DatabaseServer server = database.server();
    server.restart();
    server.createDatabase("restoring");
    server.execute("restoring", Database.TABLES);
    server.execute("restoring", Database.migration());
    try (Connection connection = server.connect("restoring")) {
      for (var table : tables.entrySet()) {
        connection.createStatement().execute("truncate " + table.getKey());
        copier(connection)
            .copyIn(
                "copy " + table.getKey() + " from stdin",
                new ByteArrayInputStream(table.getValue()));
      }
    }
    sequences.forEach(sql -> server.execute("restoring", sql));
    server.execute("postgres", "alter database restoring rename to " + Database.NAME);
  }

  private static CopyManager copier(Connection connection) throws SQLException {
    return connection.unwrap(PGConnection.class).getCopyAPI();
  }
}

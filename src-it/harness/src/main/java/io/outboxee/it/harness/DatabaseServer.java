package io.outboxee.it.harness;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * A database server whose commits are durable. It keeps its port and its data until it is closed.
 */
public abstract sealed class DatabaseServer implements AutoCloseable permits Postgres, MySql {
  private final DatabaseKind kind;
  private final int port = Io.freePort();
  final Path data;
  final Path log;

  DatabaseServer(DatabaseKind kind) {
    this.kind = kind;
    data = Path.of("target", kind + "-" + port).toAbsolutePath();
    log = Io.write(Path.of("target", "logs", kind + "-" + port + ".log"), "");
  }

  /** Which product it is. */
  public DatabaseKind kind() {
    return kind;
  }

  /** Its port on 127.0.0.1. */
  public int port() {
    return port;
  }

  /** The JDBC URL of a database. */
  public String url(String database) {
    return kind.url(port, database);
  }

  /** Opens a connection that may do anything, and may send several statements at once. */
  public abstract Connection connect(String database) throws SQLException;

  /** Runs statements that return nothing. */
  public void execute(String database, String sql) {
    Io.run(
        () -> {
          try (Connection connection = connect(database);
              Statement statement = connection.createStatement()) {
            statement.execute(sql);
          }
        });
  }

  /** Creates an empty database, and returns its JDBC URL. */
  public abstract String createDatabase(String name);

  /** Kills all its processes with SIGKILL. */
  public abstract void kill();

  /** Starts it after {@link #kill} or {@link #wipe}, and waits until it has recovered. */
  public abstract void restart();

  /** Stops it and deletes its data, so that {@link #restart} starts afresh on the same port. */
  public abstract void wipe();

  /** What it has logged, which includes every deadlock. */
  public String log() {
    return Io.read(log);
  }

  @Override
  public void close() {
    wipe();
  }
}

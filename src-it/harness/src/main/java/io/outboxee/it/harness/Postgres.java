package io.outboxee.it.harness;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A PostgreSQL cluster with {@code fsync} on. It keeps its port and its data until it is closed.
 */
public final class Postgres implements AutoCloseable {
  /** The superuser. It needs no password. */
  public static final String USER = "postgres";

  private final int port = Io.freePort();
  private final Path data = Path.of("target", "postgres-" + port).toAbsolutePath();
  private final Path log = Io.write(Path.of("target", "logs", "postgres-" + port + ".log"), "");
  private final Map<String, String> settings = new HashMap<>();
  private @Nullable Running running;

  private record Running(EmbeddedPostgres embedded, Child postmaster) {}

  private Postgres(Map<String, String> more) {
    settings.put("fsync", "on");
    settings.put("synchronous_commit", "on");
    settings.put("listen_addresses", "127.0.0.1");
    settings.put("unix_socket_directories", "");
    settings.putAll(more);
  }

  /** Starts a new cluster. */
  public static Postgres start() {
    return start(Map.of());
  }

  /** Starts a new cluster with more settings, such as {@code shared_preload_libraries}. */
  public static Postgres start(Map<String, String> settings) {
    var postgres = new Postgres(settings);
    postgres.restart();
    return postgres;
  }

  /** Its port on 127.0.0.1. */
  public int port() {
    return port;
  }

  /** The JDBC URL of a database; {@code postgres} is always there. */
  public String url(String database) {
    return "jdbc:postgresql://127.0.0.1:" + port + "/" + database;
  }

  /** Opens a connection. */
  public Connection connect(String database) throws SQLException {
    return DriverManager.getConnection(url(database), USER, "");
  }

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
  public String createDatabase(String name) {
    execute("postgres", "create database \"" + name + "\"");
    return url(name);
  }

  /** Kills all its processes with SIGKILL. */
  public void kill() {
    end(Child::close);
  }

  /** Starts it after {@link #kill} or {@link #wipe}, and waits until it has recovered. */
  public void restart() {
    var builder =
        EmbeddedPostgres.builder()
            .setPort(port)
            .setDataDirectory(data)
            .setCleanDataDirectory(false)
            .setRegisterShutdownHook(false)
            .setPGStartupWait(Io.patience())
            .setOutputRedirector(Redirect.appendTo(log.toFile()))
            .setErrorRedirector(Redirect.appendTo(log.toFile()));
    settings.forEach(builder::setServerConfig);
    EmbeddedPostgres embedded = Io.get(builder::start);
    long pid = Long.parseLong(Io.read(data.resolve("postmaster.pid")).lines().toList().get(0));
    running = new Running(embedded, new Child(ProcessHandle.of(pid).orElseThrow(), "QUIT"));
  }

  /**
   * Stops it and deletes its data, so that {@link #restart} makes a new cluster on the same port.
   */
  public void wipe() {
    end(postmaster -> postmaster.end("QUIT"));
    Io.delete(data);
  }

  /** What it has logged. */
  public String log() {
    return Io.read(log);
  }

  @Override
  public void close() {
    wipe();
  }

  private void end(java.util.function.Consumer<Child> how) {
    if (running != null) {
      how.accept(running.postmaster());
      Io.run(running.embedded()::close);
      running = null;
    }
  }
}

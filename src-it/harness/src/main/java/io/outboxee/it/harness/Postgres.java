package io.outboxee.it.harness;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.lang.ProcessBuilder.Redirect;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A PostgreSQL cluster, in which the database {@code postgres} is always there. */
public final class Postgres extends DatabaseServer {
  /** The superuser. It needs no password. */
  public static final String USER = "postgres";

  private final Map<String, String> settings = new HashMap<>();
  private @Nullable Running running;

  private record Running(EmbeddedPostgres embedded, Child postmaster) {}

  private Postgres(Map<String, String> more) {
    super(DatabaseKind.POSTGRESQL);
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

  @Override
  public Connection connect(String database) throws SQLException {
    return DriverManager.getConnection(url(database), USER, "");
  }

  @Override
  public String createDatabase(String name) {
    execute("postgres", "create database \"" + name + "\"");
    return url(name);
  }

  @Override
  public void kill() {
    end(Child::close);
  }

  @Override
  public void restart() {
    var builder =
        EmbeddedPostgres.builder()
            .setPort(port())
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

  @Override
  public void wipe() {
    end(postmaster -> postmaster.end("QUIT"));
    Io.delete(data);
  }

  private void end(java.util.function.Consumer<Child> how) {
    if (running != null) {
      how.accept(running.postmaster());
      Io.run(running.embedded()::close);
      running = null;
    }
  }
}

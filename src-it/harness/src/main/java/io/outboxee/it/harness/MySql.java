package io.outboxee.it.harness;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** MariaDB or MySQL, as {@code .ci/database} installs and runs them. */
public final class MySql extends DatabaseServer {
  /** The account of applications. It is no administrator, so a read-only server refuses it. */
  static final String USER = "app";

  private final List<String> options;
  private @Nullable Child process;

  private MySql(DatabaseKind kind, List<String> options) {
    super(kind);
    this.options = options;
  }

  /** Starts a new server, with more options such as {@code --innodb-buffer-pool-size=1g}. */
  public static MySql start(DatabaseKind kind, String... options) {
    var server = new MySql(kind, List.of(options));
    server.restart();
    return server;
  }

  @Override
  public Connection connect(String database) throws SQLException {
    var properties = new Properties();
    properties.setProperty("user", "outbox");
    properties.setProperty("password", "outbox");
    properties.setProperty("allowMultiQueries", "true");
    return DriverManager.getConnection(url(database), properties);
  }

  @Override
  public String createDatabase(String name) {
    execute(
        "",
        """
        create database `%1$s`;
        create user if not exists %2$s identified by '%3$s';
        grant all on `%1$s`.* to %2$s
        """
            .formatted(name, USER, ServerBuilder.PASSWORD));
    return url(name);
  }

  @Override
  public void kill() {
    if (process != null) {
      process.close();
      process = null;
    }
  }

  @Override
  public void restart() {
    List<String> command =
        new ArrayList<>(
            List.of(
                Build.DATABASE_SCRIPT.toString(),
                "serve",
                kind().toString(),
                data.toString(),
                Integer.toString(port()),
                "--innodb-print-all-deadlocks"));
    command.addAll(options);
    Child started = Child.start(command, log);
    process = started;
    Io.await(kind() + " to start")
        .ignoreExceptionsInstanceOf(SQLException.class)
        .until(
            () -> {
              if (!started.isAlive()) {
                throw new IllegalStateException(
                    kind() + " has ended. Has .ci/database install been run? " + log());
              }
              connect("").close();
              return true;
            });
  }

  @Override
  public void wipe() {
    kill();
    Io.delete(data);
  }
}

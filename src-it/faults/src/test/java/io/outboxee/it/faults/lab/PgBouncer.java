package io.outboxee.it.faults.lab;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.harness.Child;
import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.Postgres;
import io.outboxee.it.harness.ServerBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** PgBouncer in transaction mode, in front of the lab's database. */
public record PgBouncer(Child process, int port) implements AutoCloseable {
  private static final String CONFIG =
      """
      [databases]
      %s = host=127.0.0.1 port=%d user=%s
      [pgbouncer]
      listen_addr = 127.0.0.1
      listen_port = %d
      unix_socket_dir =
      auth_type = any
      pool_mode = transaction
      default_pool_size = 10
      server_round_robin = 1
      ignore_startup_parameters = extra_float_digits
      """;

  /** Starts the program that the system property {@code pgbouncer} names, or Debian's. */
  public static PgBouncer start(Database database) {
    int port = Io.freePort();
    String config = CONFIG.formatted(Database.NAME, database.server().port(), Postgres.USER, port);
    List<String> command = new ArrayList<>();
    command.add(System.getProperty("pgbouncer", "/usr/sbin/pgbouncer"));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--user=nobody");
    }
    command.add(Io.write(Path.of("target", "pgbouncer.ini"), config).toString());
    Path log = Io.write(Path.of("target", "logs", "pgbouncer.log"), "");
    Child process = Child.start(command, log);
    Io.await("PgBouncer").until(() -> !process.isAlive() || Io.read(log).contains("process up"));
    assertThat(process.isAlive()).as(Io.read(log)).isTrue();
    return new PgBouncer(process, port);
  }

  /** Sends a server's connections through it. Before 1.21 it cannot keep prepared statements. */
  public ServerBuilder route(ServerBuilder server) {
    return server.database(Database.urlAt(port) + "?prepareThreshold=0");
  }

  @Override
  public void close() {
    process.close();
  }
}

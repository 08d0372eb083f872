package io.outboxee.it.upgrade;

import io.outboxee.it.harness.DatabaseKind;
import io.outboxee.it.harness.DatabaseServer;
import io.outboxee.it.harness.Server;
import io.outboxee.it.harness.ServerKind;
import java.util.Optional;

/** An application server with a new database. */
record Site(Server server, Optional<DatabaseServer> database) implements AutoCloseable {

  static Site on(DatabaseKind kind, ServerKind server) {
    DatabaseServer database = kind.start();
    String url = database.createDatabase("shop");
    return new Site(server.server().database(url).start(), Optional.of(database));
  }

  static Site onH2() {
    return new Site(ServerKind.LIBERTY.server().h2().start(), Optional.empty());
  }

  Node node(Version version) {
    return new Node(server, version);
  }

  /** The statement that makes the application's own table. */
  String effectTable() {
    return database.filter(it -> it.kind() == DatabaseKind.POSTGRESQL).isPresent()
        ? "create table effect (written serial primary key, body bytea)"
        : "create table effect (written integer auto_increment primary key, body longblob)";
  }

  @Override
  public void close() {
    server.close();
    database.ifPresent(DatabaseServer::close);
  }
}

package io.outboxee.it.faults.lab;

import io.outboxee.it.harness.Server;
import io.outboxee.it.harness.ServerBuilder;
import io.outboxee.it.harness.ServerKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;

/**
 * A database with the servers on it. Rows share one, for as long as they leave it in good order.
 */
final class Stage implements AutoCloseable {
  final Database database = new Database();

  private final AtomicInteger numbers = new AtomicInteger();
  private final Map<Server, String> names = new ConcurrentHashMap<>();
  private final Set<Server> ordinary = ConcurrentHashMap.newKeySet();
  private final List<Server> idle = new ArrayList<>();

  /** A running server with the usual configuration and no application. */
  Server take(ServerKind kind) {

    synchronized (idle) {
      for (Server server : idle) {
        if (server.kind() == kind) {
          idle.remove(server);
          return server;
        }
      }
    }
    Server server = start(kind, UnaryOperator.identity());
    ordinary.add(server);
    return server;
  }

  /** A new server, for one row. */
  Server start(ServerKind kind, UnaryOperator<ServerBuilder> changes) {

    String name = kind.name().toLowerCase(Locale.ROOT) + "-" + numbers.incrementAndGet();
    String url = Database.urlAt(database.server().port());
    Server server =
        changes
            .apply(
                kind.server()
                    .heap("256m")
                    .jvmOptions("-XX:+ExitOnOutOfMemoryError")
                    .property("lab.node", name)
                    // Or Hibernate fails the deployment while the database is down.
                    .property("hibernate.dialect", Vendor.CHOSEN.hibernateDialect())
                    .database(url))
            .build();
    names.put(server, name);
    return server.start();
  }

  String nameOf(Server server) {
    return names.get(server);
  }

  /** Keeps a server for the next row, or ends it. */
  void release(Server server) {
    if (ordinary.contains(server) && server.isAlive()) {
      server.undeploy(App.FILE);
      synchronized (idle) {
        idle.add(server);
      }
    } else {
      server.close();
    }
  }

  @Override
  public void close() {
    names.keySet().forEach(Server::close);
    database.close();
  }
}

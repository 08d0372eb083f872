package io.outboxee.it.streams;

import io.outboxee.it.harness.Postgres;
import io.outboxee.it.harness.Server;
import io.outboxee.it.harness.ServerKind;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One node of each server on one database, with the application on both. */
final class Cluster implements AutoCloseable {

  static final String DATABASE = "streams";

  private static final Map<String, String> SETTINGS =
      Map.of(
          "outbox.sse.public-topics",
          "ticks,alternating,quiet,busy,left,right,bulk,crowd,lines,projected,sinks,notices",
          "outbox.sse.topic.ledger.roles",
          "staff",
          "outbox.sse.heartbeat",
          "1s",
          "outbox.sse.reconnect-delay",
          "200ms");

  final Postgres postgres = Postgres.start();
  private final Map<ServerKind, App> apps;

  Cluster() {
    String url = postgres.createDatabase(DATABASE);
    apps =
        Stream.of(ServerKind.values())
            .parallel()
            .collect(Collectors.toMap(kind -> kind, kind -> start(kind, url)));
  }

  private static App start(ServerKind kind, String url) {
    Server server =
        kind.server()
            .database(url)
            .user("ann", "secret", "staff")
            .user("bob", "secret", "guest")
            .start();
    return App.deploy(server, "main", SETTINGS);
  }

  App app(ServerKind kind) {
    return apps.get(kind);
  }

  App other(App app) {
    return apps.values().stream().filter(each -> !each.equals(app)).findAny().orElseThrow();
  }

  @Override
  public void close() {
    apps.values().forEach(app -> app.server().close());
    postgres.close();
  }
}

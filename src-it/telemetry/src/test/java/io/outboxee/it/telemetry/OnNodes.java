package io.outboxee.it.telemetry;

import io.outboxee.it.harness.Postgres;
import io.outboxee.it.harness.ServerKind;
import io.outboxee.it.telemetry.app.Order;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tests that share a node of each server on one database. Each has its own topics. */
abstract class OnNodes {

  static final String DATABASE = "telemetry";
  static final Map<String, String> SETTINGS =
      Map.of(
          "outbox.metrics.interval", "200ms",
          "outbox.sse.public-topics", "news",
          "otel.metric.export.interval", "200",
          "otel.bsp.schedule.delay", "100");

  static Cluster cluster;

  @RegisterExtension
  static final BeforeAllCallback START =
      context ->
          cluster =
              context
                  .getRoot()
                  .getStore(Namespace.GLOBAL)
                  .getOrComputeIfAbsent(Cluster.class, type -> start(), Cluster.class);

  record Cluster(Postgres postgres, Collector collector, List<Node> nodes)
      implements AutoCloseable {

    @Override
    public void close() {
      nodes.forEach(Node::close);
      collector.close();
      postgres.close();
    }
  }

  static Node node(ServerKind kind) {
    return cluster.nodes.get(kind.ordinal());
  }

  static Node other(ServerKind kind) {
    return cluster.nodes.get(1 - kind.ordinal());
  }

  private static Cluster start() {
    Postgres postgres = Postgres.start();
    String url = postgres.createDatabase(DATABASE);
    var collector = new Collector();
    List<Node> nodes =
        Stream.of(ServerKind.values())
            .parallel()
            .map(kind -> Node.start(kind.server().database(url), collector, "shop"))
            .toList();
    nodes.parallelStream().forEach(node -> node.deployWar(Order.class, SETTINGS));
    return new Cluster(postgres, collector, nodes);
  }
}

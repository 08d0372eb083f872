package io.outboxee.it.streams;

import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.ServerKind;
import io.outboxee.it.streams.client.Clients;
import io.outboxee.it.streams.client.Connection;
import java.net.URI;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tests that share one cluster. Each has its own clients, and topics that no other uses. */
abstract class OnCluster {

  /** More than the sockets at both ends of a connection hold. */
  static final String MORE_THAN_A_SOCKET = "x".repeat(8 << 20);

  static Cluster cluster;

  @RegisterExtension
  static final BeforeAllCallback START =
      context ->
          cluster =
              context
                  .getRoot()
                  .getStore(Namespace.GLOBAL)
                  .getOrComputeIfAbsent(Cluster.class, type -> new Cluster(), Cluster.class);

  @AutoClose final Clients clients = new Clients();

  /** A node that lags would give a new stream the last events of the test before. */
  @BeforeEach
  void awaitBothNodesAtTheEndOfTheLog() {
    String end = cluster.app(ServerKind.LIBERTY).position();
    for (ServerKind kind : ServerKind.values()) {
      try (Connection stream = request(cluster.app(kind).stream("quiet")).awaitOpen()) {
        Io.await("the end of the log").until(() -> stream.lastEventId().equals(end));
      }
    }
  }

  Connection request(URI uri, String... headers) {
    return clients.connect(uri, event -> {}, headers);
  }

  static String after(String id) {
    return "Last-Event-ID: " + id;
  }
}

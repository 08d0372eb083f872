package io.outboxee.it.faults.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.it.faults.app.Order;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Follows the stream of orders as a browser does, and resumes on any node when it breaks off. */
public final class StreamClient implements AutoCloseable {
  private static final Logger LOG = System.getLogger(StreamClient.class.getName());
  private static final int SILENCE_MILLIS = 5000;

  private final Queue<Long> ids = new ConcurrentLinkedQueue<>();
  private final AtomicInteger resets = new AtomicInteger();
  private final AtomicInteger connections = new AtomicInteger();
  private final Repeater reader;
  private String lastId;
  private volatile boolean closed;

  StreamClient(Lab lab, Supplier<Optional<Node>> nodes) {
    lastId = nodes.get().orElseThrow().ask("position");
    reader =
        new Repeater(lab, 1, Duration.ofMillis(200), thread -> nodes.get().ifPresent(this::follow));
  }

  /** The orders that it has received, in order. */
  public List<Long> ids() {
    return List.copyOf(ids);
  }

  /** How often it was told that it cannot resume. */
  public int resets() {
    return resets.get();
  }

  /** How often it has connected. */
  public int connections() {
    return connections.get();
  }

  private void follow(Node node) {
    try {
      var connection =
          (HttpURLConnection)
              node.server().uri("/lab/outbox/streams/orders").toURL().openConnection();
      connection.setReadTimeout(SILENCE_MILLIS);
      connection.setRequestProperty("Accept", "text/event-stream");
      connection.setRequestProperty("Last-Event-ID", lastId);
      try (var in = new BufferedReader(new InputStreamReader(connection.getInputStream(), UTF_8))) {
        connections.incrementAndGet();
        read(in);
      }
    } catch (IOException e) {
      LOG.log(Level.DEBUG, "The stream broke off", e);
    }
  }

  private void read(BufferedReader in) throws IOException {
    Map<String, String> fields = new HashMap<>();
    for (String line = in.readLine(); line != null && !closed; line = in.readLine()) {
      if (line.isEmpty()) {
        dispatch(fields);
        fields.clear();
      } else {
        String[] field = line.split(": ?", 2);
        fields.put(field[0], field[field.length - 1]);
      }
    }
  }

  private void dispatch(Map<String, String> fields) {
    lastId = fields.getOrDefault("id", lastId);
    if ("outbox.reset".equals(fields.get("event"))) {
      resets.incrementAndGet();
    } else if ("lab.order".equals(fields.get("event"))) {
      ids.add(Node.JSON.fromJson(fields.get("data"), Order.class).id());
    }
  }

  @Override
  public void close() {
    closed = true;
    reader.close();
  }
}

package io.outboxee.it.arquillian.scenarios;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.arquillian.Waiting;
import io.outboxee.it.arquillian.lib.OrderPlaced;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.math.BigDecimal;
import java.net.HttpURLConnection;
import java.net.URL;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A topic's stream, over HTTP. */
public interface Streaming {

  Shop shop();

  @Test
  default void aStreamResumesAfterTheLastEventId() throws Throwable {
    Shop shop = shop();
    Map<String, String> first;
    try (BufferedReader stream = open(shop, Map.of())) {
      shop.publish(new OrderPlaced(shop.ref, BigDecimal.ONE));
      do {
        first = next(stream);
      } while (!first.get("data").contains(shop.ref));
    }
    shop.publish(
        new OrderPlaced(shop.ref, BigDecimal.valueOf(2)),
        new OrderPlaced(shop.ref, BigDecimal.valueOf(3)));

    try (BufferedReader stream = open(shop, Map.of("Last-Event-ID", first.get("id")))) {
      assertThat(first).containsEntry("event", "shop.order-placed");
      assertThat(next(stream).get("data")).contains(shop.ref, "\"total\":2");
      assertThat(next(stream).get("data")).contains(shop.ref, "\"total\":3");
    }
  }

  private static BufferedReader open(Shop shop, Map<String, String> headers) throws IOException {
    String path = shop.request.getContextPath() + "/outbox/streams/orders";
    var connection =
        (HttpURLConnection)
            new URL("http", "127.0.0.1", shop.request.getLocalPort(), path).openConnection();
    connection.setReadTimeout((int) Waiting.PATIENCE.toMillis());
    connection.setRequestProperty("Accept", "text/event-stream");
    headers.forEach(connection::setRequestProperty);
    return new BufferedReader(new InputStreamReader(connection.getInputStream(), UTF_8));
  }

  /** The fields of the next event that has data. Heartbeats keep a read from timing out. */
  private static Map<String, String> next(BufferedReader stream) throws IOException {
    Map<String, String> fields = new HashMap<>();
    Instant deadline = Instant.now().plus(Waiting.PATIENCE);
    while (true) {
      assertThat(Instant.now()).as("the wait for an event").isBefore(deadline);
      String line = requireNonNull(stream.readLine(), "The stream ended");
      if (line.isEmpty() && fields.containsKey("data")) {
        return fields;
      }
      String[] field = line.split(": ?", 2);
      fields.put(field[0], field[field.length - 1]);
    }
  }
}

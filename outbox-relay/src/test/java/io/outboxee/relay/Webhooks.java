package io.outboxee.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.standardwebhooks.Webhook;
import io.outboxee.relay.contract.OrderPlaced;
import io.outboxee.relay.contract.Service;
import io.outboxee.relay.internal.http.Reply;
import io.outboxee.relay.internal.http.Request;
import java.io.ByteArrayInputStream;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;

/** Sends webhooks to an application, signed by the library of Standard Webhooks. */
final class Webhooks {

  static final String SECRET = secret('a');

  static final Map<String, String> ROUTE =
      Map.of("type", "webhook", "secret", SECRET, "types", OrderPlaced.TYPE);
  static final Map<String, String> DAPR =
      Map.of("type", "dapr", "dapr.pubsub", "bus", "dapr.token", "token");

  private Webhooks() {}

  static String secret(char filler) {
    return "whsec_" + Base64.getEncoder().encodeToString(("" + filler).repeat(32).getBytes(UTF_8));
  }

  static Map<String, String> headers(String secret, Instant time, String body) throws Exception {
    return headers(secret, "msg_1", time, body);
  }

  static Map<String, String> headers(String id, String body) throws Exception {
    return headers(SECRET, id, Instant.now(), body);
  }

  private static Map<String, String> headers(String secret, String id, Instant time, String body)
      throws Exception {
    long seconds = time.getEpochSecond();
    return Map.of(
        "webhook-id", id,
        "webhook-timestamp", Long.toString(seconds),
        "webhook-signature", new Webhook(secret).sign(id, seconds, body));
  }

  static Reply post(Service to, String path, Map<String, String> headers, byte[] body) {
    return to.routes.receive(new Request(path, headers::get, new ByteArrayInputStream(body)));
  }

  static Reply post(Service to, String body) throws Exception {
    return post(to, "in", headers(SECRET, Instant.now(), body), body.getBytes(UTF_8));
  }

  /** For a route of {@link #DAPR}, which keeps what it refuses. */
  static Reply postAsDapr(Service to, byte[] body) {
    return post(to, "in", Map.of("dapr-api-token", "token"), body);
  }
}

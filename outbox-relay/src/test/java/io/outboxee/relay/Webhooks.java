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

  private Webhooks() {}

  static String secret(char filler) {
    return "whsec_" + Base64.getEncoder().encodeToString(("" + filler).repeat(32).getBytes(UTF_8));
  }

  static Map<String, String> headers(String secret, Instant time, String body) throws Exception {
    long seconds = time.getEpochSecond();
    return Map.of(
        "webhook-id", "msg_1",
        "webhook-timestamp", Long.toString(seconds),
        "webhook-signature", new Webhook(secret).sign("msg_1", seconds, body));
  }

  static Reply post(Service to, String path, Map<String, String> headers, byte[] body) {
    return to.routes.receive(new Request(path, headers::get, new ByteArrayInputStream(body)));
  }

  static Reply post(Service to, String body) throws Exception {
    return post(to, "in", headers(SECRET, Instant.now(), body), body.getBytes(UTF_8));
  }
}

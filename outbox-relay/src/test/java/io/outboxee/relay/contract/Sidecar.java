package io.outboxee.relay.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import io.outboxee.relay.internal.http.Reply;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonValue;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.net.URI;
import java.net.URLDecoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Stands in for Dapr's sidecar with one pub/sub component. What it does to an envelope and makes of
 * an application's answer follows Dapr's source.
 */
public final class Sidecar implements AutoCloseable {

  public static final String PUBSUB = "bus";
  public static final String API_TOKEN = "token-of-the-sidecar";
  public static final String APP_TOKEN = "token-of-the-application";

  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final String PUBLISH = "/v1.0/publish/" + PUBSUB + "/";

  public final Endpoint api = new Endpoint(this::publish);
  public final List<Published> published = new CopyOnWriteArrayList<>();
  private int delivered;

  /** A message in the broker. */
  public record Published(String topic, Map<String, String> metadata, byte[] envelope) {}

  /** Offers an application the waiting messages in order, up to one that it must get again. */
  public void push(URI application) {
    var subscriptions = call(HttpRequest.newBuilder(application.resolve("dapr/subscribe")));
    for (; delivered < published.size(); delivered++) {
      Published next = published.get(delivered);
      for (JsonValue each : Json.createReader(new StringReader(subscriptions.body())).readArray()) {
        JsonObject subscription = each.asJsonObject();
        if (subscription.getString("pubsubname").equals(PUBSUB)
            && subscription.getString("topic").equals(next.topic())
            && mustRetry(application.resolve(subscription.getString("route")), next)) {
          return;
        }
      }
    }
  }

  @Override
  public void close() {
    api.close();
  }

  private static boolean mustRetry(URI route, Published message) {
    HttpResponse<String> answer =
        call(
            HttpRequest.newBuilder(route)
                .header("Content-Type", "application/cloudevents+json")
                .POST(HttpRequest.BodyPublishers.ofByteArray(message.envelope())));
    if (answer.statusCode() / 100 != 2) {
      return answer.statusCode() != 404;
    }
    return !answer.body().isEmpty()
        && !Set.of("", "SUCCESS", "DROP")
            .contains(
                Json.createReader(new StringReader(answer.body()))
                    .readObject()
                    .getString("status", ""));
  }

  private static HttpResponse<String> call(HttpRequest.Builder request) {
    return HTTP.sendAsync(
            request.header("dapr-api-token", APP_TOKEN).build(),
            HttpResponse.BodyHandlers.ofString())
        .join();
  }

  private Reply publish(HttpExchange exchange, byte[] body) {
    URI uri = exchange.getRequestURI();
    if (!API_TOKEN.equals(exchange.getRequestHeaders().getFirst("dapr-api-token"))) {
      return new Reply(401, "");
    }
    if (!uri.getPath().startsWith(PUBLISH)) {
      return new Reply(404, "{\"errorCode\":\"ERR_PUBSUB_NOT_FOUND\"}");
    }
    // Dapr would wrap any other body in an envelope of its own, with another id.
    if (!exchange
        .getRequestHeaders()
        .getFirst("Content-Type")
        .startsWith("application/cloudevents+json")) {
      return new Reply(415, "");
    }
    String topic = uri.getPath().substring(PUBLISH.length());
    JsonObject given = Json.createReader(new ByteArrayInputStream(body)).readObject();
    JsonObjectBuilder envelope =
        Json.createObjectBuilder(given).add("topic", topic).add("pubsubname", PUBSUB);
    if (!given.containsKey("traceid")) {
      envelope.add("traceid", "").add("traceparent", "");
    }
    if (!given.containsKey("tracestate")) {
      envelope.add("tracestate", "");
    }
    Map<String, String> metadata = new HashMap<>();
    for (String parameter : requireNonNullElse(uri.getRawQuery(), "").split("&", -1)) {
      if (parameter.startsWith("metadata.")) {
        String[] halves = parameter.substring("metadata.".length()).split("=", 2);
        metadata.put(URLDecoder.decode(halves[0], UTF_8), URLDecoder.decode(halves[1], UTF_8));
      }
    }
    published.add(new Published(topic, metadata, envelope.build().toString().getBytes(UTF_8)));
    return new Reply(204, "");
  }
}

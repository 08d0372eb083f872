package io.outboxee.relay.internal.http;

import io.outboxee.relay.Message;
import io.outboxee.relay.Options;
import io.outboxee.spi.Settings;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Publishes through the sidecar. Not in bulk, which is neither atomic nor ordered. */
public final class DaprTarget extends HttpTarget {

  private final String publish;
  private final Optional<String> token;
  private final List<String> keyMetadata;

  /** Checks its settings. */
  public DaprTarget(Options options) {
    super(options);
    Settings settings = options.settings();
    String endpoint =
        options
            .text("dapr.endpoint")
            .or(() -> settings.text("DAPR_HTTP_ENDPOINT"))
            .orElseGet(
                () -> "http://127.0.0.1:" + settings.integer("DAPR_HTTP_PORT", 3500, 1, 65_535));
    checkUrl(options, "dapr.endpoint", endpoint);
    publish =
        endpoint.replaceFirst("/$", "")
            + "/v1.0/publish/"
            + Dapr.encode(Dapr.pubsub(options))
            + "/";
    token = Dapr.token(options, "DAPR_API_TOKEN");
    List<String> names = settings.names(options.prefix() + "dapr.key-metadata");
    keyMetadata =
        names.isEmpty()
            ? List.of("partitionKey")
            : names.stream().map(name -> name.replaceFirst("^metadata\\.", "")).distinct().toList();
  }

  @Override
  HttpRequest.Builder request(Message message) {
    String key = message.key();
    String query =
        key == null
            ? ""
            : keyMetadata.stream()
                .map(name -> "metadata." + Dapr.encode(name) + "=" + Dapr.encode(key))
                .collect(Collectors.joining("&", "?", ""));
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(publish + Dapr.encode(message.destination()) + query))
            .POST(HttpRequest.BodyPublishers.ofString(withTraceId(message).toJson()));
    token.ifPresent(value -> request.header(Dapr.TOKEN, value));
    return request;
  }

  /** Dapr replaces the traceparent of an event that has no traceid. */
  private static Message withTraceId(Message message) {
    Map<String, String> attributes = new LinkedHashMap<>(message.attributes());
    attributes.computeIfAbsent("traceid", name -> message.attributes().get("traceparent"));
    return new Message(message.destination(), attributes, message.data());
  }
}

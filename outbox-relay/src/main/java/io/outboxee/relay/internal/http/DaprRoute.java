package io.outboxee.relay.internal.http;

import io.outboxee.relay.Options;
import io.outboxee.relay.internal.format.JsonText;
import io.outboxee.relay.internal.inbound.Inbound;
import io.outboxee.relay.internal.inbound.Topics;
import jakarta.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Receives from the sidecar. It keeps what it refuses, which Dapr would drop or send for ever. */
final class DaprRoute implements Route {

  private static final Reply STORED = new Reply(200, "{\"status\":\"SUCCESS\"}");

  private final Inbound inbound;
  private final String pubsub;
  private final Map<String, String> topics;
  private final Optional<String> token;

  DaprRoute(Inbound inbound, Options options) {
    this.inbound = inbound;
    pubsub = Dapr.pubsub(options);
    topics = Topics.byDestination(options);
    token = Dapr.token(options, "APP_API_TOKEN");
    if (token.isEmpty()) {
      options.refuse(
          "dapr.token", "is not set. Set it, or APP_API_TOKEN, to the sidecar's app token.");
    }
  }

  @Override
  public Reply receive(Request request) throws Exception {
    if (!admits(request)) {
      return Reply.DENIED;
    }
    inbound.storeOrKeep(request.read(inbound.limit()));
    return STORED;
  }

  boolean admits(Request request) {
    return token.filter(own -> Request.isSame(request.header(Dapr.TOKEN), own)).isPresent();
  }

  /** What the sidecar is to subscribe to, given the path of this route. */
  List<JsonObject> subscriptions(String path) {
    List<JsonObject> subscriptions = new ArrayList<>();
    topics.forEach(
        (destination, topic) -> {
          String route = topic.isEmpty() ? path : path + "/" + Dapr.encode(topic);
          subscriptions.add(
              JsonText.object(Map.of("pubsubname", pubsub, "topic", destination, "route", route)));
        });
    return subscriptions;
  }
}

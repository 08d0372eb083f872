package io.outboxee.relay.internal.http;

import io.outboxee.relay.Options;
import io.outboxee.relay.internal.inbound.Inbound;
import io.outboxee.relay.internal.inbound.Warnings;
import jakarta.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;

/** The inbound routes over HTTP. They are added at deployment; then it is safe on any thread. */
public final class Routes {

  /** Where they are in the application. */
  public static final String PATH = "/outbox/inbound/";

  private final Map<String, Route> routes = new ConcurrentSkipListMap<>();
  private final Warnings warnings = new Warnings();

  /** Adds one for webhooks. */
  public void addWebhook(String name, Inbound inbound, Options options) {
    routes.put(name, new WebhookRoute(inbound, options));
  }

  /** Adds one for Dapr. */
  public void addDapr(String name, Inbound inbound, Options options) {
    routes.put(name, new DaprRoute(inbound, options));
  }

  /** Whether there are none. */
  public boolean isEmpty() {
    return routes.isEmpty();
  }

  /** Answers a POST. */
  public Reply receive(Request request) {
    Route route = routes.get(request.route());
    try {
      return route == null ? Reply.DENIED : route.receive(request);
    } catch (Exception e) {
      warnings.warn(
          "inbound." + request.route() + " could not store an event, and answered 503.", e);
      return Reply.error(503, "The event could not be stored. Send it again.");
    }
  }

  /** Answers the sidecar's {@code GET /dapr/subscribe}, unless no route is for Dapr. */
  public Optional<Reply> subscribe(Request request, String contextPath) {
    if (routes.values().stream().noneMatch(DaprRoute.class::isInstance)) {
      return Optional.empty();
    }
    List<JsonObject> subscriptions = new ArrayList<>();
    routes.forEach(
        (name, route) -> {
          if (route instanceof DaprRoute dapr && dapr.admits(request)) {
            subscriptions.addAll(dapr.subscriptions(contextPath + PATH + Dapr.encode(name)));
          }
        });
    String array =
        subscriptions.stream().map(JsonObject::toString).collect(Collectors.joining(",", "[", "]"));
    return Optional.of(subscriptions.isEmpty() ? Reply.DENIED : new Reply(200, array));
  }
}

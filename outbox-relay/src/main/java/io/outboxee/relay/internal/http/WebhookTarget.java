package io.outboxee.relay.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.relay.Message;
import io.outboxee.relay.Options;
import io.outboxee.relay.internal.format.CloudEvents;
import io.outboxee.support.text.Digests;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Posts signed webhooks. */
public final class WebhookTarget extends HttpTarget {

  private final Signatures signatures;

  /** Checks its settings. */
  public WebhookTarget(Options options) {
    super(options);
    signatures = new Signatures(options);
    options.destinations().values().forEach(url -> checkUrl(options, "destination", url));
  }

  @Override
  HttpRequest.Builder request(Message message) {
    byte[] body = message.toJson().getBytes(UTF_8);
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(message.destination()))
            .POST(HttpRequest.BodyPublishers.ofByteArray(body));
    signatures.sign(request, webhookId(message), body);
    return request;
  }

  /** A given id may hold the dot that the signed text is joined with, and may not be unique. */
  private static String webhookId(Message message) {
    String identity =
        Stream.of("source", "type", CloudEvents.KEY, "id")
            .map(name -> message.attributes().getOrDefault(name, ""))
            .collect(Collectors.joining("\0"));
    return "msg_" + Digests.hex(identity).substring(0, 32);
  }
}

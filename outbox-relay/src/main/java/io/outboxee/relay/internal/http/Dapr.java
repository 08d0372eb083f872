package io.outboxee.relay.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.relay.Options;
import java.net.URLEncoder;
import java.util.Optional;

/** What both directions of Dapr's HTTP API have in common. */
final class Dapr {

  static final String TOKEN = "dapr-api-token";

  private Dapr() {}

  static String pubsub(Options options) {
    return options.required("dapr.pubsub", "Set it to the name of a Dapr pub/sub component.");
  }

  /** The token of the settings, or else that of one of Dapr's own variables. */
  static Optional<String> token(Options options, String variable) {
    Optional<String> token = options.text("dapr.token").or(() -> options.settings().text(variable));
    if (!token.map(HttpTarget::isHeaderValue).orElse(true)) {
      options.refuse("dapr.token", "must be printable ASCII.");
    }
    return token;
  }

  /** A text as one segment of a path, or one value of a query. */
  static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}

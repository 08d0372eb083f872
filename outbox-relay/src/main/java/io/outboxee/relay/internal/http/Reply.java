package io.outboxee.relay.internal.http;

import io.outboxee.relay.internal.format.JsonText;
import java.util.Map;

/**
 * The answer to a request.
 *
 * @param json its body, or empty for none
 */
public record Reply(int status, String json) {

  /** Never 404, for which Dapr would drop the event. */
  static final Reply DENIED =
      error(401, "There is no such route, or the token, the signature or its time is wrong.");

  /** The problem details of RFC 9457. */
  static Reply error(int status, String reason) {
    return new Reply(
        status, JsonText.object(Map.of("status", status, "detail", reason)).toString());
  }

  /** The media type of its body. */
  public String contentType() {
    return status < 400 ? "application/json" : "application/problem+json";
  }
}

package io.outboxee.sse.internal.web;

import java.util.HashMap;
import java.util.Map;

/** The answer to a request that gets no stream. */
record Refusal(int status, String text, Map<String, String> headers) {

  static Refusal of(int status, String text) {
    return new Refusal(
        status,
        text + "\n",
        Map.of(
            "Content-Type", "text/plain;charset=UTF-8",
            "Cache-Control", "no-store",
            "X-Content-Type-Options", "nosniff"));
  }

  Refusal with(String header, String value) {
    var more = new HashMap<>(headers);
    more.put(header, value);
    return new Refusal(status, text, more);
  }
}

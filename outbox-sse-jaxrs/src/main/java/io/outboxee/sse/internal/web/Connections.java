package io.outboxee.sse.internal.web;

import io.outboxee.sse.StreamRequest;
import io.outboxee.sse.internal.hub.Hub;
import io.outboxee.sse.internal.hub.Permit;
import jakarta.servlet.http.HttpServletRequest;
import java.io.Flushable;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Turns HTTP requests into streams. */
record Connections(Hub hub) {

  /** They keep caches and proxies from storing, compressing or holding back a stream. */
  static final Map<String, String> HEADERS =
      Map.of(
          "Content-Type", "text/event-stream;charset=UTF-8",
          "Cache-Control", "no-cache, no-store, no-transform",
          "X-Accel-Buffering", "no",
          "X-Content-Type-Options", "nosniff");

  /** The request, starting where the client asks. A reconnecting browser repeats its first URL. */
  static StreamRequest resumed(StreamRequest request, HttpServletRequest http) {
    return given(http.getHeader("Last-Event-ID"))
        .or(() -> given(http.getParameter("after")))
        .map(request::after)
        .orElse(request);
  }

  /** Empty if the request can be served. */
  Optional<Refusal> refusal(StreamRequest request, Permit permit, HttpServletRequest http) {
    if (!http.isAsyncSupported()) {
      throw new IllegalStateException(
          "A stream needs an asynchronous request. Set asyncSupported on each servlet filter in"
              + " front of it, and on the JAX-RS servlet if web.xml declares that.");
    }
    try {
      Hub.check(request);
    } catch (IllegalArgumentException e) {
      return Optional.of(Refusal.of(400, String.valueOf(e.getMessage())));
    }
    if (permit.hasExpired()) {
      return Optional.of(
          Refusal.of(401, "Your token or this stream's deadline has run out. Log in again."));
    }
    if (hub.isFull()) {
      return Optional.of(
          Refusal.of(503, "This node is stopping or at outbox.sse.max-connections. Try again.")
              .with("Retry-After", Integer.toString(ThreadLocalRandom.current().nextInt(1, 11))));
    }
    return Optional.empty();
  }

  /** Begins in the application's code, where the request's span is current. */
  Takeover accept(StreamRequest request, Permit permit, HttpServletRequest http) {
    StreamRequest resumed = resumed(request, http);
    Runnable connected = hub.trace(resumed);
    return headers -> {
      hub.connect(
          resumed, permit, new ServletOutlet(http.startAsync(), RequestSession.of(http), headers));
      connected.run();
    };
  }

  /** The last step to a stream. */
  interface Takeover {

    /** Takes over the response, whose headers a flush sends. */
    void connect(Flushable headers) throws IOException;
  }

  private static Optional<String> given(@Nullable String text) {
    return Optional.ofNullable(text).filter(value -> !value.isBlank());
  }
}

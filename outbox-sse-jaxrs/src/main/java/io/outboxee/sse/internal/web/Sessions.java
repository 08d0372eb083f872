package io.outboxee.sse.internal.web;

import io.outboxee.spi.Digests;
import io.outboxee.sse.internal.hub.Threads;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Ends streams with their HTTP sessions. Safe on any thread.
 *
 * <p>A session has an attribute for each node on which it has opened a stream, whose value is the
 * holder of those streams. That survives a change of the session's id, and tells the node on which
 * a replicated session ends whether other nodes must hear of it.
 *
 * <p>Liberty may report a timeout minutes late, so each session also has a timer here.
 */
final class Sessions {

  private static final String ATTRIBUTES = "io.outboxee.sse.node.";

  /** The end of a stream renews its session on WildFly, whose own timer must therefore be first. */
  private static final Duration MARGIN = Duration.ofSeconds(1);

  private final String attribute = ATTRIBUTES + UUID.randomUUID();
  private final Map<String, Threads.Timer> timeouts = new ConcurrentHashMap<>();
  private final Revoker revoker;
  private final Threads threads;

  record Watched(String holder, Optional<Duration> timeout) {}

  Sessions(Revoker revoker, Threads threads) {
    this.revoker = revoker;
    this.threads = threads;
  }

  /** Begins to watch the request's session, if it has one. */
  Optional<Watched> watch(HttpServletRequest http) {
    HttpSession session = http.getSession(false);
    if (session != null && session.getAttribute(attribute) == null) {
      session.setAttribute(attribute, Digests.hex("session " + session.getId()));
    }
    return renew(http);
  }

  /** Starts the timeout of the request's session anew, if it is watched. */
  Optional<Watched> renew(HttpServletRequest http) {
    HttpSession session = http.getSession(false);
    if (session == null || !(session.getAttribute(attribute) instanceof String holder)) {
      return Optional.empty();
    }
    Optional<Duration> timeout =
        Optional.of(session.getMaxInactiveInterval())
            .filter(seconds -> seconds > 0)
            .map(Duration::ofSeconds);
    timeouts.compute(
        holder,
        (same, earlier) -> {
          if (earlier != null) {
            earlier.cancel();
          }
          return timeout
              .map(idle -> threads.after(idle.plus(MARGIN), () -> endHere(holder)))
              .orElse(null);
        });
    return Optional.of(new Watched(holder, timeout));
  }

  /** Ends a session's streams on every node. */
  void end(HttpSession session) {
    if (session.getAttribute(attribute) instanceof String holder) {
      endHere(holder);
    }
    Collections.list(session.getAttributeNames()).stream()
        .filter(name -> name.startsWith(ATTRIBUTES) && !name.equals(attribute))
        .map(name -> String.valueOf(session.getAttribute(name)))
        .distinct()
        .forEach(revoker::everywhere);
  }

  private void endHere(String holder) {
    Threads.Timer timeout = timeouts.remove(holder);
    if (timeout != null) {
      timeout.cancel();
    }
    revoker.here(holder);
  }
}

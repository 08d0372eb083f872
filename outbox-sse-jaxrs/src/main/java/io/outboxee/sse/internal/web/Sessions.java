package io.outboxee.sse.internal.web;

import io.outboxee.sse.internal.hub.Threads;
import io.outboxee.support.text.Digests;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.security.Principal;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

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
  private final Map<String, Timeout> timeoutsById = new ConcurrentHashMap<>();
  private final Revoker revoker;
  private final Threads threads;

  record Watched(String holder, Optional<Duration> timeout) {}

  private record Timeout(String user, Threads.Timer timer) {}

  Sessions(Revoker revoker, Threads threads) {
    this.revoker = revoker;
    this.threads = threads;
  }

  /** Begins to watch the request's session, if it has one. */
  Optional<Watched> watch(HttpServletRequest http) {
    HttpSession session = RequestSession.of(http).session();
    if (session == null) {
      return Optional.empty();
    }
    String holder = session.getAttribute(attribute) instanceof String known ? known : mark(session);
    String id = session.getId();
    Optional<Duration> timeout =
        Optional.of(session.getMaxInactiveInterval())
            .filter(seconds -> seconds > 0)
            .map(Duration::ofSeconds);
    timeoutsById.compute(
        id,
        (same, earlier) -> {
          cancel(earlier);
          return timeout
              .map(idle -> threads.after(idle.plus(MARGIN), () -> endHere(id, holder)))
              .map(timer -> new Timeout(user(http), timer))
              .orElse(null);
        });
    return Optional.of(new Watched(holder, timeout));
  }

  /** Starts the timeout of the request's session anew, if it has one. It touches no other. */
  void renew(HttpServletRequest http) {
    String id = timeoutsById.isEmpty() ? null : http.getRequestedSessionId();
    Timeout timeout = id == null ? null : timeoutsById.get(id);
    if (timeout != null && timeout.user.equals(user(http))) {
      watch(http);
    }
  }

  /** Ends a session's streams on every node. */
  void end(HttpSession session) {
    if (session.getAttribute(attribute) instanceof String holder) {
      endHere(session.getId(), holder);
    }
    Collections.list(session.getAttributeNames()).stream()
        .filter(name -> name.startsWith(ATTRIBUTES) && !name.equals(attribute))
        .map(name -> String.valueOf(session.getAttribute(name)))
        .distinct()
        .forEach(revoker::everywhere);
  }

  private String mark(HttpSession session) {
    String holder = Digests.hex("session " + session.getId());
    session.setAttribute(attribute, holder);
    return holder;
  }

  private static String user(HttpServletRequest http) {
    Principal principal = http.getUserPrincipal();
    return principal == null ? "" : principal.getName();
  }

  private static void cancel(@Nullable Timeout timeout) {
    if (timeout != null) {
      timeout.timer.cancel();
    }
  }

  private void endHere(String id, String holder) {
    cancel(timeoutsById.remove(id));
    revoker.here(holder);
  }
}

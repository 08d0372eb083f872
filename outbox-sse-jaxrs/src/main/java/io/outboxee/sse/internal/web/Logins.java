package io.outboxee.sse.internal.web;

import io.outboxee.sse.StreamRequest;
import io.outboxee.sse.internal.hub.Hub;
import io.outboxee.sse.internal.hub.HubSettings;
import io.outboxee.sse.internal.hub.Permit;
import io.outboxee.sse.internal.hub.Threads;
import io.outboxee.support.text.Digests;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.security.Principal;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the login behind a stream, and ends the stream with it. Safe on any thread. */
final class Logins {

  private static final String BEGAN = "io.outboxee.sse.began";
  private static final String JSON_WEB_TOKEN = "org.eclipse.microprofile.jwt.JsonWebToken";

  private final Revoker revoker;
  private final Sessions sessions;
  private final Optional<Duration> maxAge;

  Logins(Hub hub, HubSettings settings, Threads threads, RevocationWriter writer) {
    revoker = new Revoker(hub, threads, writer);
    sessions = new Sessions(revoker, threads);
    maxAge = settings.maxAge();
  }

  Sessions sessions() {
    return sessions;
  }

  /** Notes when a request began, so that it gets no stream if its login ends meanwhile. */
  static void begin(HttpServletRequest http) {
    http.setAttribute(BEGAN, System.nanoTime());
  }

  /** For a stream that no HTTP request is known for. */
  static Permit permit(StreamRequest request, boolean isRechecked) {
    String user = request.user();
    return new Permit(
        user == null ? Set.of() : Set.of(user(user)),
        System.nanoTime(),
        request.until(),
        isRechecked);
  }

  /**
   * For a stream that may be private. Applications have logins that the server knows nothing of, so
   * a request counts as anonymous only if it carries nothing that could identify its caller.
   */
  Permit permit(StreamRequest request, HttpServletRequest http) {
    Set<String> holders = new HashSet<>(permit(request, false).holders());
    Principal principal = http.getUserPrincipal();
    if (principal != null) {
      holders.add(user(principal.getName()));
    }
    Optional<Sessions.Watched> session = sessions.watch(http);
    if (session.isPresent()) {
      holders.add(session.get().holder());
    } else if (principal != null) {
      holders.add(withoutSession(principal.getName()));
    }
    boolean hasCredentials = http.getHeader("Authorization") != null;
    boolean isAnonymous = holders.isEmpty() && !hasCredentials && http.getHeader("Cookie") == null;
    boolean awaitsTimeout = !hasCredentials && session.filter(this::timesOutFirst).isPresent();
    return new Permit(
        Set.copyOf(holders),
        http.getAttribute(BEGAN) instanceof Long began ? began : System.nanoTime(),
        Stream.concat(Stream.ofNullable(request.until()), expiry(principal).stream())
            .min(Instant::compareTo)
            .orElse(null),
        !isAnonymous && !awaitsTimeout);
  }

  /** Ends a user's streams here at once, and everywhere with the caller's transaction. */
  void close(String user) {
    revoker.inTransaction(user(user));
  }

  /** Ends the streams of the request's session, and those of its user that have no session. */
  void loggedOut(String user, HttpServletRequest http) {
    HttpSession session = RequestSession.of(http).session();
    if (session != null) {
      sessions.end(session);
    }
    revoker.everywhere(withoutSession(user));
  }

  /** Each reconnect renews a session, so one every minute would keep this one from timing out. */
  private boolean timesOutFirst(Sessions.Watched session) {
    return session
        .timeout()
        .filter(timeout -> maxAge.isEmpty() || timeout.compareTo(maxAge.get()) < 0)
        .isPresent();
  }

  /** Holders are digests, because they are written to the log. */
  private static String user(String name) {
    return Digests.hex("user " + name);
  }

  private static String withoutSession(String user) {
    return Digests.hex("sessionless " + user);
  }

  /** By reflection, since a server need not have MicroProfile JWT. */
  private static Optional<Instant> expiry(@Nullable Principal principal) {
    if (principal == null) {
      return Optional.empty();
    }
    try {
      Class<?> token = Class.forName(JSON_WEB_TOKEN, false, principal.getClass().getClassLoader());
      return token.isInstance(principal)
          ? Optional.of((Long) token.getMethod("getExpirationTime").invoke(principal))
              .map(Instant::ofEpochSecond)
          : Optional.empty();
    } catch (ClassNotFoundException notAToken) {
      return Optional.empty();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("The caller's token has no expiry. Give it an exp claim.", e);
    }
  }
}

package io.outboxee.sse.internal.web;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import org.jspecify.annotations.Nullable;

/**
 * The session as a stream's request sees it. On WildFly a request does not learn that another one
 * has ended its session, and Weld then fails at the end of its response.
 */
record RequestSession(@Nullable HttpSession session) {

  static final RequestSession NONE = new RequestSession(null);

  /** Liberty throws if the session is another user's, and the request then has none. */
  static RequestSession of(HttpServletRequest http) {
    try {
      return new RequestSession(http.getSession(false));
    } catch (RuntimeException notItsOwn) {
      return NONE;
    }
  }

  /** Call it before the response ends. It changes no session that is still valid. */
  void detachIfEnded() {
    if (session != null && isRefused(session::getCreationTime)) {
      isRefused(session::invalidate);
    }
  }

  private static boolean isRefused(Runnable use) {
    try {
      use.run();
      return false;
    } catch (IllegalStateException hasEnded) {
      return true;
    }
  }
}

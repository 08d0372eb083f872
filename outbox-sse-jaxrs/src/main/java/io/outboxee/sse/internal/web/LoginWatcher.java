package io.outboxee.sse.internal.web;

import jakarta.inject.Inject;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSessionEvent;
import jakarta.servlet.http.HttpSessionListener;
import java.io.IOException;
import java.security.Principal;

/** Tells {@link Logins} of each request, logout and end of a session in the application. */
public class LoginWatcher extends HttpFilter implements HttpSessionListener {

  @Inject Wiring wiring;

  @Override
  public void sessionDestroyed(HttpSessionEvent event) {
    wiring.running().logins().sessions().end(event.getSession());
  }

  @Override
  protected void doFilter(HttpServletRequest http, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    Logins logins = wiring.running().logins();
    Logins.begin(http);
    Principal user = http.getUserPrincipal();
    LoggedIn loggedIn = user == null ? null : new LoggedIn(http, user.getName(), logins);
    try {
      chain.doFilter(loggedIn == null ? http : loggedIn, response);
    } finally {
      try {
        if (loggedIn != null) {
          // A request that CDI injects is not the wrapper, so its logout shows only now.
          loggedIn.noticeLogout();
        }
        logins.sessions().renew(http);
      } catch (IllegalStateException sessionHasJustEnded) {
        // Its listener has been told.
      }
    }
  }

  /** No event tells of a logout, and WildFly keeps the session. */
  private static final class LoggedIn extends HttpServletRequestWrapper {
    private final String user;
    private final Logins logins;
    private volatile boolean noticed;

    LoggedIn(HttpServletRequest http, String user, Logins logins) {
      super(http);
      this.user = user;
      this.logins = logins;
    }

    @Override
    public void logout() throws ServletException {
      super.logout();
      noticeLogout();
    }

    void noticeLogout() {
      Principal now = getUserPrincipal();
      if (!noticed && (now == null || !user.equals(now.getName()))) {
        noticed = true;
        logins.loggedOut(user, this);
      }
    }
  }
}

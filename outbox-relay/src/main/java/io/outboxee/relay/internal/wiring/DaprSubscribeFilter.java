package io.outboxee.relay.internal.wiring;

import io.outboxee.relay.internal.http.Reply;
import io.outboxee.relay.internal.http.Request;
import jakarta.inject.Inject;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebFilter;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/**
 * Tells the sidecar what to subscribe to. As a filter it leaves the path free if Dapr is unused.
 */
@WebFilter(urlPatterns = "/dapr/subscribe", asyncSupported = true)
public class DaprSubscribeFilter extends HttpFilter {

  @Inject Relays relays;

  @Override
  protected void doFilter(HttpServletRequest http, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    var request = new Request("", http::getHeader, InputStream.nullInputStream());
    Optional<Reply> reply = relays.routes().subscribe(request, http.getContextPath());
    if (reply.isPresent()) {
      InboundServlet.write(reply.get(), response);
    } else {
      chain.doFilter(http, response);
    }
  }
}

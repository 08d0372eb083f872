package io.outboxee.sse.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.sse.StreamRequest;
import io.outboxee.sse.internal.hub.Permit;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;

/**
 * Serves {@code outbox/streams/<topic>[,<topic>...]}. It is a servlet because a JAX-RS resource
 * would also be scanned into the application's own, beyond any constraint on this path.
 */
@WebServlet(urlPatterns = "/outbox/streams/*", asyncSupported = true)
public class StreamsServlet extends HttpServlet {

  @Inject Wiring wiring;

  @Override
  protected void doGet(HttpServletRequest http, HttpServletResponse response) throws IOException {
    String path = http.getPathInfo();
    var request = StreamRequest.of((path == null ? "" : path.substring(1)).split(",", -1));
    Wiring.Running running = wiring.running();
    var connections = new Connections(running.hub());
    Permit permit =
        running.access().isPublic(request.topics())
            ? Permit.PUBLIC
            : running.logins().permit(request, http);
    Optional<Refusal> refusal =
        running
            .access()
            .refusal(request.topics(), http.getUserPrincipal() == null, http::isUserInRole)
            .or(() -> connections.refusal(request, permit, http));
    if (refusal.isPresent()) {
      response.setStatus(refusal.get().status());
      refusal.get().headers().forEach(response::setHeader);
      response.getOutputStream().write(refusal.get().text().getBytes(UTF_8));
    } else {
      Connections.HEADERS.forEach(response::setHeader);
      if (!http.getMethod().equals("HEAD")) {
        connections.accept(request, permit, http).connect(response::flushBuffer);
      }
    }
  }
}

package io.outboxee.relay.internal.wiring;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.relay.internal.http.Reply;
import io.outboxee.relay.internal.http.Request;
import io.outboxee.relay.internal.http.Routes;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Serves {@code outbox/inbound/<name>}. Each route checks its own token or signature. */
@WebServlet(Routes.PATH + "*")
public class InboundServlet extends HttpServlet {

  @Inject Relays relays;

  @Override
  protected void doPost(HttpServletRequest http, HttpServletResponse response) throws IOException {
    String path = http.getPathInfo();
    var request =
        new Request(path == null ? "" : path.substring(1), http::getHeader, http.getInputStream());
    write(relays.routes().receive(request), response);
  }

  static void write(Reply reply, HttpServletResponse response) throws IOException {
    response.setStatus(reply.status());
    if (!reply.json().isEmpty()) {
      response.setContentType(reply.contentType());
      response.getOutputStream().write(reply.json().getBytes(UTF_8));
    }
  }
}

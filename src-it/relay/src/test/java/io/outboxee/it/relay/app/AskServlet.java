package io.outboxee.it.relay.app;

import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.SQLException;

/** Has the client ask for the customer in the query. */
@WebServlet("/ask")
public class AskServlet extends HttpServlet {

  @Inject Client client;

  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    try {
      client.ask(request.getQueryString());
    } catch (SQLException | IllegalArgumentException e) {
      response.setStatus(400);
      response.getWriter().write(e.getMessage());
    }
  }
}

package io.outboxee.it.streams.app;

import jakarta.inject.Inject;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import java.util.Collections;

/** The ways in which applications begin and end a session. It answers whether there is one. */
@WebServlet("/account/*")
public class Account extends HttpServlet {
  @Inject HttpServletRequest injected;

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws ServletException, IOException {
    switch (request.getPathInfo()) {
      case "/login" -> {
        request.getSession().setMaxInactiveInterval(Integer.parseInt(request.getParameter("idle")));
        request.login(request.getParameter("user"), "secret");
      }
      case "/invalidate" -> request.getSession().invalidate();
      case "/logout" -> request.logout();
      case "/logout-injected" -> injected.logout();
      case "/rotate-and-invalidate" -> {
        request.changeSessionId();
        request.getSession().invalidate();
      }
      case "/export" -> {
        HttpSession session = request.getSession();
        for (String name : Collections.list(session.getAttributeNames())) {
          if (session.getAttribute(name) instanceof String value && name.startsWith("io.out")) {
            response.addHeader("Attribute", name + "=" + value);
          }
        }
      }
      case "/import" ->
          request
              .getParameterMap()
              .forEach((name, values) -> request.getSession().setAttribute(name, values[0]));
      default -> {}
    }
    response.getWriter().print(request.getSession(false) != null);
  }
}

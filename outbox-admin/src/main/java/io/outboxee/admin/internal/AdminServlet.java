package io.outboxee.admin.internal;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Serves {@code outbox/admin}: the console's files, and the API below {@code api}. It is a servlet
 * because a JAX-RS resource would also be scanned into the application's own.
 */
@WebServlet("/outbox/admin/*")
public class AdminServlet extends HttpServlet {

  private static final String API = "/api";
  private static final Pattern FILE =
      Pattern.compile("/(?:[a-z]+/)?[a-z-]+\\.(html|css|js|svg|json)");
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html;charset=UTF-8",
          "css", "text/css;charset=UTF-8",
          "js", "text/javascript;charset=UTF-8",
          "svg", "image/svg+xml",
          "json", "application/json");
  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
          "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
              + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
              + " require-trusted-types-for 'script'; trusted-types 'none'",
          "X-Content-Type-Options",
          "nosniff",
          "Cross-Origin-Resource-Policy",
          "same-origin",
          "Referrer-Policy",
          "same-origin",
          "Cache-Control",
          "no-store");

  @Inject Api api;

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    try {
      Access access = api.access();
      access.requireOpen();
      if (!request.getMethod().equals("GET")) {
        CrossSite.check(request::getHeader);
      }
      serve(access.admit(request.getUserPrincipal(), request::isUserInRole), request, response);
    } catch (RuntimeException e) {
      Problem problem = Problem.of(e);
      response.setStatus(problem.status);
      problem.headers.forEach(response::setHeader);
      send(response, "application/problem+json", api.json(problem.body()));
    }
  }

  private void serve(Access.User user, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    String path = request.getPathInfo();
    if (path == null) {
      response.setStatus(HttpServletResponse.SC_FOUND);
      response.setHeader("Location", "admin/");
    } else if (path.startsWith(API + "/") && !path.equals(API + "/openapi.json")) {
      send(
          response,
          "application/json",
          api.json(api.answer(user, path.substring(API.length()), request)));
    } else if (request.getMethod().equals("GET")) {
      sendFile(path.equals("/") ? "/index.html" : path, response);
    } else {
      throw new Problem(405, "This path takes GET.", Map.of("Allow", "GET"));
    }
  }

  private static void sendFile(String path, HttpServletResponse response) throws IOException {
    Matcher name = FILE.matcher(path);
    try (InputStream file =
        name.matches()
            ? AdminServlet.class.getResourceAsStream("/io/outboxee/admin/web" + path)
            : null) {
      if (file == null) {
        throw new Problem(404, "The console has no such file.");
      }
      send(response, requireNonNull(TYPES.get(name.group(1))), file.readAllBytes());
    }
  }

  private static void send(HttpServletResponse response, String type, byte[] body)
      throws IOException {
    HEADERS.forEach(response::setHeader);
    response.setContentType(type);
    response.setContentLength(body.length);
    response.getOutputStream().write(body);
  }
}

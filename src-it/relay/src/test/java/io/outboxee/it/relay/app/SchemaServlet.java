package io.outboxee.it.relay.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.Schemas;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Narrows or replaces the schema of requests, and answers with the number of its new version. */
@WebServlet({"/shorten-names", "/add-schema"})
public class SchemaServlet extends HttpServlet {

  @Inject Instance<Schemas> registry;

  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Schemas schemas = registry.get();
    if (request.getServletPath().equals("/add-schema")) {
      String json = new String(request.getInputStream().readAllBytes(), UTF_8);
      response.getWriter().print(replace(schemas, request.getQueryString(), json));
      return;
    }
    Schemas.Version old = schemas.list().get(0);
    String json = old.json().replace("\"customer\" : {", "\"customer\": {\"maxLength\": 5,");
    response.getWriter().print(schemas.add(old.topic(), old.type(), json, false).number());
  }

  private static Object replace(Schemas schemas, String topic, String json) {
    try {
      schemas.remove(topic, "desk.asked");
      return schemas.add(topic, "desk.asked", json, false).number();
    } catch (IllegalArgumentException refusal) {
      return refusal;
    }
  }
}

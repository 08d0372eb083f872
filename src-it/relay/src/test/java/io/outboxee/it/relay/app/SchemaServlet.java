package io.outboxee.it.relay.app;

import io.outboxee.Schemas;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Narrows the schema of requests, and answers with the number of its new version. */
@WebServlet("/shorten-names")
public class SchemaServlet extends HttpServlet {

  @Inject Instance<Schemas> registry;

  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Schemas schemas = registry.get();
    Schemas.Version old = schemas.list().get(0);
    String json = old.json().replace("\"customer\" : {", "\"customer\": {\"maxLength\": 5,");
    response.getWriter().print(schemas.add(old.topic(), old.type(), json, false).number());
  }
}

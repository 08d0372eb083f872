package io.outboxee.admin.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.OutboxAdmin;
import io.outboxee.Schemas;
import io.outboxee.admin.internal.json.Body;
import io.outboxee.spi.Settings;
import io.outboxee.spi.StreamStatus;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Startup;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Answers the requests under {@code api}. It reads its settings when the application starts. */
@ApplicationScoped
public class Api {

  static final List<Route> ROUTES =
      Stream.of(ConsumerRoutes.ALL, EventRoutes.ALL, SchemaRoutes.ALL)
          .flatMap(List::stream)
          .toList();

  @Inject OutboxAdmin admin;
  @Inject Settings settings;
  @Inject Instance<Schemas> schemas;
  @Inject Instance<StreamStatus> streams;

  private final Jsonb jsonb = JsonbBuilder.create();

  void start(@Observes Startup startup) {
    access();
    settings.check();
  }

  Access access() {
    return Access.read(settings);
  }

  Body answer(Access.User user, String path, HttpServletRequest request) throws IOException {
    Route route = route(request.getMethod(), path);
    Fields query = Fields.ofQuery(request.getQueryString());
    Fields fields;
    if (route.method().equals("GET")) {
      fields = query.only(route.fields(), "query");
    } else {
      user.requireOperator();
      query.only(List.of(), "query");
      fields = body(request).only(route.fields(), "body");
    }
    var modules = new Call.Modules(schemas.stream().findAny(), streams.stream().findAny());
    Fields all = fields.plus(route.match(path).orElseThrow());
    return route.answer().apply(new Call(user, all, admin.as(user.name()), modules));
  }

  private static Route route(String method, String path) {
    List<Route> here = ROUTES.stream().filter(route -> route.match(path).isPresent()).toList();
    if (here.isEmpty()) {
      throw new Problem(404, "The API has no such path. api/openapi.json describes it.");
    }
    String allowed = here.stream().map(Route::method).collect(Collectors.joining(", "));
    return here.stream()
        .filter(route -> route.method().equals(method))
        .findAny()
        .orElseThrow(
            () -> new Problem(405, "This path takes " + allowed + ".", Map.of("Allow", allowed)));
  }

  /** No form can send this type, which stops even a browser that does not say where it is. */
  private static Fields body(HttpServletRequest request) throws IOException {
    String type = String.valueOf(request.getContentType());
    if (request.getMethod().equals("POST") && !type.matches("(?i)application/json\\s*(;.*)?")) {
      throw new Problem(415, "Send Content-Type: application/json, even with no body.");
    }
    return Fields.ofBody(request.getInputStream().readNBytes(Fields.MAX_BODY + 1));
  }

  byte[] json(Body body) {
    return jsonb.toJson(body instanceof Body.Array array ? array.items() : body).getBytes(UTF_8);
  }
}

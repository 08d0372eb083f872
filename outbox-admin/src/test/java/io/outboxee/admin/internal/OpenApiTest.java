package io.outboxee.admin.internal;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.json.Json;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Holds the description's requests to the routes. The tests on servers do so for its responses. */
class OpenApiTest {

  private final JsonObject document =
      Json.createReader(getClass().getResourceAsStream("/io/outboxee/admin/web/api/openapi.json"))
          .readObject();

  @Test
  void itHasEveryRouteWithItsFieldsAndNoOther() {
    Map<String, Set<String>> described = new HashMap<>();
    for (var path : document.getJsonObject("paths").entrySet()) {
      for (var part : path.getValue().asJsonObject().entrySet()) {
        if (part.getValue() instanceof JsonObject operation) {
          described.put(
              part.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey(), fields(operation));
        }
      }
    }
    assertThat(described)
        .containsExactlyInAnyOrderEntriesOf(
            Api.ROUTES.stream()
                .collect(
                    Collectors.toMap(
                        route -> route.method() + " " + route.path(),
                        route -> Set.copyOf(route.fields()))));
  }

  private Set<String> fields(JsonObject operation) {
    if (operation.containsKey("requestBody")) {
      JsonValue body = operation.getValue("/requestBody/content/application~1json/schema");
      return resolved(body).getJsonObject("properties").keySet();
    }
    return operation.getOrDefault("parameters", JsonValue.EMPTY_JSON_ARRAY).asJsonArray().stream()
        .map(parameter -> resolved(parameter).getString("name"))
        .collect(Collectors.toSet());
  }

  private JsonObject resolved(JsonValue value) {
    String reference = value.asJsonObject().getString("$ref", null);
    return (reference == null ? value : document.getValue(reference.substring(1))).asJsonObject();
  }
}

package io.outboxee.it.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.outboxee.it.harness.Io;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The description of the API, as the jar has it. */
final class OpenApi {

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final SchemaRegistry SCHEMAS =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
  private static final JsonNode DOCUMENT =
      Io.get(
          () ->
              JSON.readTree(OpenApi.class.getResource("/io/outboxee/admin/web/api/openapi.json")));

  private OpenApi() {}

  /** One method of one path. */
  record Operation(String method, String path, JsonNode description) {

    /** The path below {@code api/}, with something in each place that varies. */
    String example() {
      return path.substring(1).replaceAll("\\{\\w+}", "1");
    }

    boolean serves(HttpRequest request) {
      return method.equals(request.method())
          && request.uri().getPath().matches(".*/api" + path.replaceAll("\\{\\w+}", "[^/]+"));
    }
  }

  static List<Operation> operations() {
    List<Operation> all = new ArrayList<>();
    for (var path : DOCUMENT.get("paths").properties()) {
      for (var part : path.getValue().properties()) {
        if (part.getValue().has("operationId")) {
          all.add(
              new Operation(
                  part.getKey().toUpperCase(Locale.ROOT), path.getKey(), part.getValue()));
        }
      }
    }
    return all;
  }

  static JsonNode checkedAnswer(HttpResponse<String> response) {
    Operation operation =
        operations().stream()
            .filter(each -> each.serves(response.request()))
            .findAny()
            .orElseThrow();
    return checked(response, operation.description.at("/responses/200/content"));
  }

  static JsonNode checkedProblem(HttpResponse<String> response) {
    return checked(response, DOCUMENT.at("/components/responses/Problem/content"));
  }

  private static JsonNode checked(HttpResponse<String> response, JsonNode content) {
    String type = response.headers().firstValue("Content-Type").orElseThrow().split(";")[0];
    assertThat(content.fieldNames()).toIterable().contains(type);
    ObjectNode schema = content.get(type).get("schema").deepCopy();
    schema.set("components", DOCUMENT.get("components"));
    JsonNode body = Io.get(() -> JSON.readTree(response.body()));
    assertThat(SCHEMAS.getSchema(schema).validate(body)).as(response.body()).isEmpty();
    return body;
  }
}

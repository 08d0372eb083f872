package io.outboxee.admin.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.admin.internal.json.Body;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the API's description to its routes and to the types that it answers with. */
class OpenApiTest {

  private static final Map<Type, String> SCALARS =
      Map.of(
          String.class,
          "string",
          Instant.class,
          "string",
          Duration.class,
          "string",
          boolean.class,
          "boolean",
          int.class,
          "integer",
          Integer.class,
          "integer",
          long.class,
          "integer",
          Long.class,
          "integer");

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

  static Stream<Class<?>> bodies() {
    return Stream.of(Body.class.getPermittedSubclasses()).filter(type -> type != Body.Array.class);
  }

  @ParameterizedTest
  @MethodSource("bodies")
  void aBodyHasTheFieldsOfItsSchemaAndNoTypeOfTheJavaApi(Class<?> body) {
    String name = body.getSimpleName().replace("Json", "");
    assertFits(body, document.getValue("/components/schemas/" + name));
  }

  private void assertFits(Type type, JsonValue described) {
    JsonObject schema = resolved(described);
    if (type instanceof ParameterizedType collection) {
      Type[] arguments = collection.getActualTypeArguments();
      assertFits(
          arguments[arguments.length - 1],
          schema.getOrDefault("items", schema.get("additionalProperties")));
    } else if (type instanceof Class<?> own && own.getPackage() == Body.class.getPackage()) {
      assertOwnTypeFits(own, schema);
    } else {
      assertThat(SCALARS).containsEntry(type, schema.getString("type"));
    }
  }

  private void assertOwnTypeFits(Class<?> type, JsonObject schema) {
    if (type.isEnum()) {
      assertThat(Stream.of(type.getEnumConstants()).map(Object::toString))
          .containsExactlyElementsOf(
              schema.getJsonArray("enum").getValuesAs(JsonString::getString));
      return;
    }
    JsonObject properties = schema.getJsonObject("properties");
    assertThat(type.getRecordComponents())
        .extracting(RecordComponent::getName)
        .containsExactlyInAnyOrderElementsOf(properties.keySet());
    for (RecordComponent component : type.getRecordComponents()) {
      assertFits(component.getGenericType(), properties.get(component.getName()));
      assertThat(component.getAnnotatedType().isAnnotationPresent(Nullable.class))
          .as("whether %s is optional", component)
          .isEqualTo(
              !schema.getJsonArray("required").contains(Json.createValue(component.getName())));
    }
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

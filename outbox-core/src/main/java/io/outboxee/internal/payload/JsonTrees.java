package io.outboxee.internal.payload;

import io.outboxee.support.reflect.Types;
import jakarta.json.JsonArray;
import jakarta.json.JsonNumber;
import jakarta.json.JsonObject;
import jakarta.json.JsonReader;
import jakarta.json.JsonValue;
import jakarta.json.spi.JsonProvider;
import java.io.StringReader;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The trees of other JSON libraries, such as Jackson's {@code JsonNode}. What a tree holds is its
 * {@code toString()}. Its fields only tell how its library has built it.
 */
final class JsonTrees {

  private static final Set<String> ROOTS =
      Set.of(
          "com.fasterxml.jackson.core.TreeNode",
          "tools.jackson.core.TreeNode",
          "com.google.gson.JsonElement",
          "io.vertx.core.json.JsonObject",
          "javax.json.JsonValue",
          "org.json.JSONObject");

  private static final ClassValue<Boolean> IS_TREE =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return Types.lineage(type).stream().map(Class::getName).anyMatch(ROOTS::contains);
        }
      };

  private final JsonProvider provider = JsonProvider.provider();

  static boolean isTree(Class<?> type) {
    return IS_TREE.get(type);
  }

  /** Whether it is the node that a library reads for a field that was null. */
  static boolean isNull(Object value) {
    return isTree(value.getClass()) && value.toString().equals("null");
  }

  /** A value that is equal for all trees with the same JSON, however their numbers are spelled. */
  Object contentOf(Object tree) {
    try (JsonReader reader = provider.createReader(new StringReader(tree.toString()))) {
      return normalized(reader.readValue());
    }
  }

  private static Object normalized(JsonValue json) {
    if (json instanceof JsonObject object) {
      return object.entrySet().stream()
          .collect(Collectors.toMap(Map.Entry::getKey, member -> normalized(member.getValue())));
    } else if (json instanceof JsonArray array) {
      return array.stream().map(JsonTrees::normalized).toList();
    }
    return json instanceof JsonNumber number ? number.bigDecimalValue().stripTrailingZeros() : json;
  }
}

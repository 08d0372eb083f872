package io.outboxee.admin.internal;

import io.outboxee.admin.internal.json.Body;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * One operation of the API. Any but a {@code GET} is for operators.
 *
 * @param path below {@code api}, with a {@code {name}} for each part that varies
 * @param fields what the query of a {@code GET} or the body of another may have
 * @param answer gives the body of the response
 */
record Route(String method, String path, List<String> fields, Function<Call, Body> answer) {

  static Route get(String path, Function<Call, Body> answer, String... query) {
    return new Route("GET", path, List.of(query), answer);
  }

  static Route post(String path, Function<Call, Body> answer, String... body) {
    return new Route("POST", path, List.of(body), answer);
  }

  static Route delete(String path, Function<Call, Body> answer) {
    return new Route("DELETE", path, List.of(), answer);
  }

  /** The varying parts of a path, if it is this route's. */
  Optional<Map<String, String>> match(String asked) {
    String[] pattern = path.split("/", -1);
    String[] parts = asked.split("/", -1);
    if (pattern.length != parts.length) {
      return Optional.empty();
    }
    Map<String, String> values = new HashMap<>();
    for (int i = 0; i < parts.length; i++) {
      if (pattern[i].startsWith("{")) {
        values.put(pattern[i].substring(1, pattern[i].length() - 1), parts[i]);
      } else if (!pattern[i].equals(parts[i])) {
        return Optional.empty();
      }
    }
    return Optional.of(values);
  }
}

package io.outboxee.admin.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.json.Json;
import jakarta.json.JsonException;
import jakarta.json.JsonReader;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import jakarta.json.stream.JsonParser;
import java.io.StringReader;
import java.net.URLDecoder;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a request says in its path, and in its query or its JSON body. */
record Fields(Map<String, String> values) {

  static final int MAX_BODY = 1 << 20;

  private static final int MAX_NESTING = 100;

  static Fields ofQuery(@Nullable String query) {
    Map<String, String> values = new HashMap<>();
    for (String pair : query == null ? new String[0] : query.split("&", -1)) {
      String[] parts = pair.split("=", 2);
      String name = URLDecoder.decode(parts[0], UTF_8);
      String value = parts.length < 2 ? "" : URLDecoder.decode(parts[1], UTF_8);
      if (!pair.isEmpty() && values.put(name, value) != null) {
        throw new Problem(400, "The query has '" + name + "' twice. Give it once.");
      }
    }
    return new Fields(values);
  }

  /** A string stands for its text, and any other value for its JSON. No body is no fields. */
  static Fields ofBody(byte[] body) {
    if (body.length > MAX_BODY) {
      throw new Problem(413, "The body is over the limit of " + MAX_BODY + " bytes.");
    }
    String text = new String(body, UTF_8).replaceFirst("^\uFEFF", "");
    Map<String, String> values = new HashMap<>();
    try (JsonReader reader =
        Json.createReader(new StringReader(text.isBlank() ? "{}" : shallow(text)))) {
      reader.readObject().forEach((name, value) -> values.put(name, textOf(name, value)));
    } catch (JsonException | UnsupportedOperationException e) {
      throw new Problem(400, "The body is not a JSON object: " + e.getMessage());
    }
    return new Fields(values);
  }

  private static String shallow(String json) {
    try (JsonParser parser = Json.createParser(new StringReader(json))) {
      for (int depth = 0; parser.hasNext(); ) {
        depth +=
            switch (parser.next()) {
              case START_OBJECT, START_ARRAY -> 1;
              case END_OBJECT, END_ARRAY -> -1;
              default -> 0;
            };
        if (depth > MAX_NESTING) {
          throw new Problem(400, "The body is nested deeper than " + MAX_NESTING + " levels.");
        }
      }
    }
    return json;
  }

  private static String textOf(String name, JsonValue value) {
    if (value.getValueType() == JsonValue.ValueType.NULL) {
      throw new Problem(400, "'" + name + "' is null. Give it a value, or leave it out.");
    }
    return value instanceof JsonString string ? string.getString() : value.toString();
  }

  /** A field that is ignored could widen a discard, or turn a dry run into a real one. */
  Fields only(List<String> known, String place) {
    for (String name : values.keySet()) {
      if (!known.contains(name)) {
        throw new Problem(
            400,
            "The %s has '%s', but takes %s."
                .formatted(place, name, known.isEmpty() ? "nothing" : known));
      }
    }
    return this;
  }

  Fields plus(Map<String, String> more) {
    Map<String, String> all = new HashMap<>(values);
    all.putAll(more);
    return new Fields(all);
  }

  Optional<String> text(String name) {
    return Optional.ofNullable(values.get(name));
  }

  String required(String name) {
    return text(name).orElseThrow(() -> new Problem(400, "'" + name + "' is missing."));
  }

  Optional<Long> number(String name, long max) {
    return parsed(
        name,
        "a whole number from 1 to " + max,
        text -> Optional.of(Long.parseLong(text)).filter(number -> number >= 1 && number <= max));
  }

  Optional<Long> position(String name) {
    return number(name, Long.MAX_VALUE);
  }

  Optional<Instant> time(String name) {
    return parsed(
        name,
        "a time with its zone, such as 2027-01-31T09:30:00Z",
        text -> Optional.of(OffsetDateTime.parse(text).toInstant()));
  }

  /** Whether a field that is one of two words is the first. */
  Optional<Boolean> either(String name, String yes, String no) {
    return parsed(
        name,
        yes + " or " + no,
        text -> Stream.of(yes, no).filter(text::equalsIgnoreCase).findAny().map(yes::equals));
  }

  boolean flag(String name) {
    return either(name, "true", "false").orElse(false);
  }

  private <T> Optional<T> parsed(
      String name, String allowed, Function<String, Optional<T>> parser) {
    var refusal = new Problem(400, "'" + name + "' must be " + allowed + ".");
    try {
      return text(name).map(text -> parser.apply(text.strip()).orElseThrow(() -> refusal));
    } catch (NumberFormatException | DateTimeException e) {
      throw refusal;
    }
  }
}

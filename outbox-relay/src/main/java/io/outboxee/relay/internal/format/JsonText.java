package io.outboxee.relay.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.json.JsonBuilderFactory;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import jakarta.json.spi.JsonProvider;
import jakarta.json.stream.JsonParser;
import jakarta.json.stream.JsonParserFactory;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** JSON that other applications wrote, or will read. No error quotes any of it. */
public final class JsonText {

  private static final JsonProvider PROVIDER = JsonProvider.provider();
  private static final JsonBuilderFactory BUILDERS = PROVIDER.createBuilderFactory(Map.of());
  private static final JsonParserFactory PARSERS = PROVIDER.createParserFactory(Map.of());
  private static final Pattern BEYOND_ASCII = Pattern.compile("[^ -~]");
  private static final Pattern HALF_A_PAIR = Pattern.compile("\\p{Cs}");

  private JsonText() {}

  /** An object with these members. */
  public static JsonObject object(Map<String, ?> members) {
    return BUILDERS.createObjectBuilder(new LinkedHashMap<String, Object>(members)).build();
  }

  /** The members that are texts, numbers or switches, each as text. */
  public static Map<String, String> scalars(Map<String, JsonValue> members) {
    Map<String, String> scalars = new HashMap<>();
    members.forEach(
        (name, value) -> {
          switch (value.getValueType()) {
            case STRING, NUMBER, TRUE, FALSE -> scalars.put(name, text(value));
            default -> {}
          }
        });
    return scalars;
  }

  /** A JSON string without its quotes, or any other value as it is written. */
  public static String text(JsonValue value) {
    return value instanceof JsonString string ? string.getString() : value.toString();
  }

  /** A text as it stands between the quotes of a JSON string. */
  public static String escaped(String text) {
    String quoted = PROVIDER.createValue(text).toString();
    return quoted.substring(1, quoted.length() - 1);
  }

  /** A value as JSON that UTF-8 can carry unchanged, so that it is later read as the same. */
  public static String write(JsonValue value) {
    return escape(HALF_A_PAIR, value.toString());
  }

  /** The texts and numbers among the members of an object, up to its end or its first mistake. */
  public static Map<String, String> legibleMembers(byte[] bytes) {
    Map<String, String> members = new HashMap<>();
    try (JsonParser parser = parser(new String(bytes, UTF_8))) {
      String name = "";
      for (int depth = 0; parser.hasNext(); ) {
        switch (parser.next()) {
          case START_OBJECT, START_ARRAY -> depth++;
          case END_OBJECT, END_ARRAY -> depth--;
          case KEY_NAME -> name = parser.getString();
          case VALUE_STRING, VALUE_NUMBER -> {
            if (depth == 1) {
              members.put(name, parser.getString());
            }
          }
          default -> {}
        }
      }
      return members;
    } catch (RuntimeException mistake) {
      return members;
    }
  }

  /** The bytes as text, if they are UTF-8. */
  public static Optional<String> decode(byte[] bytes) {
    try {
      return Optional.of(UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
    } catch (CharacterCodingException e) {
      return Optional.empty();
    }
  }

  /** The one object that a text holds. */
  public static JsonObject parseObject(String what, String text) {
    if (parse(what, text) instanceof JsonObject object) {
      return object;
    }
    throw new IllegalArgumentException(what + " is no JSON object.");
  }

  /** The one value that the bytes hold, or else an {@link IllegalArgumentException}. */
  public static JsonValue parse(String what, byte[] bytes) {
    return parse(
        what,
        decode(bytes).orElseThrow(() -> new IllegalArgumentException(what + " is not UTF-8.")));
  }

  /** The one value that the bytes hold, if they are JSON. */
  public static Optional<JsonValue> tryParse(byte[] bytes) {
    return decode(bytes).flatMap(JsonText::tryParse);
  }

  /** The same JSON, with every character beyond printable ASCII escaped. */
  public static String inAscii(String json) {
    return escape(BEYOND_ASCII, json);
  }

  private static String escape(Pattern characters, String json) {
    return characters
        .matcher(json)
        .replaceAll(
            found ->
                found
                    .group()
                    .chars()
                    .mapToObj("\\\\u%04x"::formatted)
                    .collect(Collectors.joining()));
  }

  private static JsonValue parse(String what, String text) {
    return tryParse(text)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    what + " is not one JSON value, or is nested too deeply."));
  }

  static Optional<JsonValue> tryParse(String text) {
    try (JsonParser parser = parser(text)) {
      parser.next();
      JsonValue value = parser.getValue();
      return parser.hasNext() ? Optional.empty() : Optional.of(value);
    } catch (RuntimeException | StackOverflowError quotesTheText) {
      return Optional.empty();
    }
  }

  private static JsonParser parser(String text) {
    return PARSERS.createParser(
        new StringReader(text.startsWith("\uFEFF") ? text.substring(1) : text));
  }
}

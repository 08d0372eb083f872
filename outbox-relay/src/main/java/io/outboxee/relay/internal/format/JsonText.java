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
            case STRING -> scalars.put(name, ((JsonString) value).getString());
            case NUMBER, TRUE, FALSE -> scalars.put(name, value.toString());
            default -> {}
          }
        });
    return scalars;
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

  static JsonValue parse(String what, byte[] bytes) {
    String text =
        decode(bytes).orElseThrow(() -> new IllegalArgumentException(what + " is not UTF-8."));
    return parse(what, text.startsWith("\uFEFF") ? text.substring(1) : text);
  }

  /** The same JSON, with every character beyond printable ASCII escaped. */
  static String inAscii(String json) {
    return BEYOND_ASCII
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
    String refusal = what + " is not one JSON value, or is nested too deeply.";
    JsonValue value;
    boolean more;
    try (JsonParser parser = PARSERS.createParser(new StringReader(text))) {
      parser.next();
      value = parser.getValue();
      more = parser.hasNext();
    } catch (RuntimeException | StackOverflowError quotesTheText) {
      throw new IllegalArgumentException(refusal);
    }
    if (more) {
      throw new IllegalArgumentException(refusal);
    }
    return value;
  }
}

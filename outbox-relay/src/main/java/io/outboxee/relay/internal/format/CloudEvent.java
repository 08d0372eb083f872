package io.outboxee.relay.internal.format;

import static java.util.Objects.requireNonNull;

import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonStructure;
import jakarta.json.JsonValue;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * A CloudEvent that has arrived. No error quotes anything of it.
 *
 * @param content reads its data, if it has any. That need not be JSON if nobody wants the event
 */
public record CloudEvent(Map<String, String> attributes, Supplier<Optional<JsonValue>> content) {

  private static final Pattern JSON = Pattern.compile("(?is)[^/;]++/([^;]*\\+)?json\\s*+(;.*)?");

  /**
   * Reads a message, without checking its attributes. It is in binary mode if the protocol has
   * brought its {@code specversion}.
   *
   * @param brought the attributes that came outside the body
   * @throws IllegalArgumentException if it is in structured mode, and no JSON object
   */
  public static CloudEvent read(Map<String, String> brought, byte[] body) {
    if (brought.containsKey(CloudEvents.VERSION)) {
      return new CloudEvent(brought, () -> parse(body));
    }
    if (!(JsonText.parse("The message", body) instanceof JsonObject envelope)) {
      throw new IllegalArgumentException("The message is no JSON object. Send a CloudEvent.");
    }
    Map<String, JsonValue> members = new HashMap<>(envelope);
    members.values().removeIf(JsonValue.NULL::equals);
    Map<String, JsonValue> others = new HashMap<>(members);
    others.keySet().removeAll(List.of("data", "data_base64"));
    Map<String, String> attributes = new HashMap<>(brought);
    attributes.putAll(JsonText.scalars(others));
    return new CloudEvent(attributes, () -> dataAmong(members));
  }

  /** Returns itself, or throws an {@link IllegalArgumentException} if it is no CloudEvent 1.0. */
  public CloudEvent checked() {
    if (!"1.0".equals(attributes.get(CloudEvents.VERSION))) {
      throw new IllegalArgumentException("The specversion is not 1.0. Send a CloudEvent 1.0.");
    }
    for (String name : List.of("id", "source", "type")) {
      if (attributes.getOrDefault(name, "").isEmpty()) {
        throw new IllegalArgumentException("The event has no " + name + ". Every event needs one.");
      }
    }
    return this;
  }

  /**
   * Its data, which is JSON's null if it has none.
   *
   * @throws IllegalArgumentException if that is not exactly one JSON value
   */
  public JsonValue data() {
    String contentType = attributes.get(CloudEvents.CONTENT_TYPE);
    if (contentType == null || JSON.matcher(contentType).matches()) {
      return content.get().orElse(JsonValue.NULL);
    }
    if (hasData()) {
      throw new IllegalArgumentException("The datacontenttype is not JSON. Send application/json.");
    }
    return JsonValue.NULL;
  }

  /** An attribute that every checked event has. */
  public String get(String name) {
    return requireNonNull(attributes.get(name));
  }

  private boolean hasData() {
    try {
      return content.get().isPresent();
    } catch (IllegalArgumentException noJson) {
      return true;
    }
  }

  private static Optional<JsonValue> dataAmong(Map<String, JsonValue> members) {
    if (members.containsKey("data")) {
      return Optional.of(members.get("data"));
    }
    if (members.get("data_base64") instanceof JsonString text) {
      return parse(decode(text.getString()));
    }
    // No attribute is an object or an array, so that is a payload under another name.
    if (members.values().stream().anyMatch(JsonStructure.class::isInstance)
        || members.keySet().stream().anyMatch(name -> name.matches("(?i)data(_?base64)?"))) {
      throw new IllegalArgumentException(
          "The event has no data, but another member that looks like its payload. Call that data.");
    }
    return Optional.empty();
  }

  private static Optional<JsonValue> parse(byte[] data) {
    return data.length == 0 ? Optional.empty() : Optional.of(JsonText.parse("The data", data));
  }

  private static byte[] decode(String base64) {
    try {
      return Base64.getDecoder().decode(base64);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("The data_base64 is not Base64.", e);
    }
  }
}

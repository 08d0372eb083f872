package io.outboxee.relay.internal.format;

import static java.util.Objects.requireNonNull;

import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A CloudEvent that has arrived.
 *
 * @param content reads its data, which need not be JSON if nobody wants the event
 */
public record CloudEvent(Map<String, String> attributes, Supplier<JsonValue> content) {

  private static final Pattern JSON = Pattern.compile("(?is)[^/;]++/([^;]*\\+)?json\\s*+(;.*)?");

  /**
   * Reads a message. It is in binary mode if the protocol has brought its {@code specversion}.
   *
   * @param brought the attributes that came outside the body
   * @throws IllegalArgumentException if it is none; the message quotes nothing of it
   */
  public static CloudEvent read(Map<String, String> brought, byte[] body) {
    if (brought.containsKey("specversion")) {
      check(brought);
      return new CloudEvent(brought, () -> JsonText.parse("The data", body));
    }
    if (!(JsonText.parse("The message", body) instanceof JsonObject envelope)) {
      throw new IllegalArgumentException("The message is no JSON object. Send a CloudEvent.");
    }
    Map<String, JsonValue> members = new HashMap<>(envelope);
    members.values().removeIf(JsonValue.NULL::equals);
    JsonValue data = members.remove("data");
    JsonValue encoded = members.remove("data_base64");
    Map<String, String> attributes = new HashMap<>(brought);
    attributes.putAll(JsonText.scalars(members));
    check(attributes);
    return new CloudEvent(attributes, () -> data == null ? decoded(encoded) : data);
  }

  /**
   * Its data, as exactly one JSON value.
   *
   * @throws IllegalArgumentException if it is none
   */
  public String data() {
    String contentType = attributes.get(CloudEvents.CONTENT_TYPE);
    if (contentType != null && !JSON.matcher(contentType).matches()) {
      throw new IllegalArgumentException("The datacontenttype is not JSON. Send application/json.");
    }
    return content.get().toString();
  }

  /** An attribute that every event has. */
  public String get(String name) {
    return requireNonNull(attributes.get(name));
  }

  private static void check(Map<String, String> attributes) {
    if (!"1.0".equals(attributes.get("specversion"))) {
      throw new IllegalArgumentException("The specversion is not 1.0. Send a CloudEvent 1.0.");
    }
    for (String name : List.of("id", "source", "type")) {
      if (attributes.getOrDefault(name, "").isEmpty()) {
        throw new IllegalArgumentException("The event has no " + name + ". Every event needs one.");
      }
    }
  }

  private static JsonValue decoded(@Nullable JsonValue encoded) {
    if (encoded instanceof JsonString text) {
      return JsonText.parse("The data", decode(text.getString()));
    }
    throw new IllegalArgumentException("The event has no data. Send its payload as JSON.");
  }

  private static byte[] decode(String base64) {
    try {
      return Base64.getDecoder().decode(base64);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("The data_base64 is not Base64.", e);
    }
  }
}

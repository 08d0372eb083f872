package io.outboxee.relay.internal.inbound;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.relay.internal.format.JsonText;
import jakarta.json.JsonObject;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * A message as a broker or a request brought it.
 *
 * @param origin where an operator can find it, such as a partition and an offset
 * @param topic the topic that its destination stands for, or empty if that has several
 * @param attributes those that came outside the body
 * @param whole false if the body is only the start of one that was too large
 */
@SuppressWarnings("ArrayRecordComponent")
public record Incoming(
    String origin, String topic, Map<String, String> attributes, byte[] body, boolean whole) {

  private static final int EXCERPT = 4096;

  /** Escapes can double a text twice on its way to the database. Base64 needs none. */
  private static final int LONGEST_TEXT = 256 << 10;

  private static final Pattern BINARY = Pattern.compile("[\\p{Cc}&&\\S]");

  /** One with all that was read of it. */
  public Incoming(String origin, String topic, Map<String, String> attributes, byte[] body) {
    this(origin, topic, attributes, body, true);
  }

  /** Reads what {@link #toJson} wrote. */
  static Incoming fromJson(String json) {
    JsonObject kept = JsonText.parseObject("The kept message", json);
    return new Incoming(
        kept.getString("origin"),
        kept.getString("topic"),
        JsonText.scalars(kept.getJsonObject("attributes")),
        kept.containsKey("body")
            ? kept.getString("body").getBytes(UTF_8)
            : Base64.getDecoder().decode(kept.getString("base64")),
        kept.getBoolean("whole"));
  }

  /** Itself, or only its start if it has more than so many bytes. */
  Incoming within(int limit) {
    long size = body.length;
    for (var attribute : attributes.entrySet()) {
      size += attribute.getKey().length() + attribute.getValue().length();
    }
    return size <= limit
        ? this
        : new Incoming(
            origin, topic, Map.of(), Arrays.copyOf(body, Math.min(body.length, EXCERPT)), false);
  }

  /** As it is kept for an operator: with its body as text, if it is one. */
  String toJson() {
    Map<String, Object> kept = new LinkedHashMap<>();
    kept.put("origin", origin);
    kept.put("topic", topic);
    kept.put("whole", whole);
    kept.put("attributes", JsonText.object(new TreeMap<>(attributes)));
    JsonText.decode(body)
        .filter(text -> body.length <= LONGEST_TEXT && !BINARY.matcher(text).find())
        .ifPresentOrElse(
            text -> kept.put("body", text),
            () -> kept.put("base64", Base64.getEncoder().encodeToString(body)));
    return JsonText.object(kept).toString();
  }

  @Override
  public String toString() {
    return origin;
  }
}

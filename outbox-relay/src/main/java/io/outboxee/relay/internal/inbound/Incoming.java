package io.outboxee.relay.internal.inbound;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.relay.internal.format.CloudEvents;
import io.outboxee.relay.internal.format.JsonText;
import io.outboxee.spi.StoredEvent;
import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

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

  /** The most events that a batch may have. */
  static final int MAX_BATCH = 10_000;

  private static final int EXCERPT = 4096;

  /** What an erasure goes by. */
  private static final Set<String> NAMING = Set.of("id", CloudEvents.KEY, CloudEvents.TOPIC);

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
    if (size <= limit) {
      return this;
    }
    Map<String, String> naming = legibleAttributes();
    naming.keySet().retainAll(NAMING);
    naming.values().removeIf(value -> value.length() > StoredEvent.MAX_NAME);
    byte[] start = Arrays.copyOf(body, Math.min(body.length, EXCERPT));
    return new Incoming(origin, topic, naming, start, false);
  }

  /** Its elements, if it is a JSON array in structured mode. */
  Optional<JsonArray> batch() {
    // Before JSON there may be white space and a byte order mark, whose bytes are negative.
    int first =
        IntStream.range(0, body.length)
            .map(i -> body[i])
            .filter(b -> b > ' ')
            .findFirst()
            .orElse(0);
    return whole && first == '[' && !attributes.containsKey(CloudEvents.VERSION)
        ? JsonText.tryParse(body).map(JsonArray.class::cast)
        : Optional.empty();
  }

  /** A message for each event of a batch within the limit, or else itself. */
  List<Incoming> events() {
    return batch()
        .filter(batch -> batch.size() <= MAX_BATCH)
        .filter(batch -> batch.stream().allMatch(JsonObject.class::isInstance))
        .map(batch -> IntStream.range(0, batch.size()).mapToObj(i -> part(batch, i)).toList())
        .orElse(List.of(this));
  }

  private Incoming part(JsonArray batch, int index) {
    byte[] event = JsonText.write(batch.get(index)).getBytes(UTF_8);
    return new Incoming("event %d of %s".formatted(index + 1, origin), topic, attributes, event);
  }

  /** Its attributes, as far as they can be read even if it is malformed or cut off. */
  Map<String, String> legibleAttributes() {
    Map<String, String> legible = new HashMap<>(attributes);
    if (!attributes.containsKey(CloudEvents.VERSION)) {
      Map<String, String> members = JsonText.legibleMembers(body);
      if (members.containsKey(CloudEvents.VERSION) || members.containsKey(CloudEvents.KEY)) {
        legible.putAll(members);
      }
    }
    return legible;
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

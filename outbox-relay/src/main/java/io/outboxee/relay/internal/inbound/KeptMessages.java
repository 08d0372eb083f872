package io.outboxee.relay.internal.inbound;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.EventSearch;
import io.outboxee.relay.internal.format.CloudEvent;
import io.outboxee.relay.internal.format.CloudEvents;
import io.outboxee.relay.internal.format.Debezium;
import io.outboxee.relay.internal.format.JsonText;
import io.outboxee.spi.Inbox;
import io.outboxee.spi.KeptMessage;
import io.outboxee.spi.StoredEvent;
import io.outboxee.support.Summaries;
import jakarta.json.JsonArray;
import jakarta.json.JsonNumber;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells an erasure whether a kept message is one that it means. Such a message is stored under an
 * id of its own and with no key, so that it holds nothing back. What its sender called it is read
 * from the message itself, by the surest way that works:
 *
 * <ol>
 *   <li>The attribute, if the message states it.
 *   <li>The key that its class reads from the data.
 *   <li>A field of the data with exactly that value, unless its class reads another key from it.
 *   <li>A whole word of a message that is not JSON, and that no retry could ever deliver.
 * </ol>
 */
public final class KeptMessages implements KeptMessage.Reader {

  /** Any count or amount may equal a key, so a number is taken for one only under such a name. */
  private static final Pattern NAME_OF_ID =
      Pattern.compile("(?s)(.*[^a-z])?(id|key)|.*(Id|ID|Key)");

  /** A letter or a digit, or what joins the parts of an id or an address. */
  private static final String WORD = "[\\p{L}\\p{N}_@-]";

  private final Inbox inbox;
  private final List<Inbound> routes;

  /** It also reads the messages of routes that are no longer among these. */
  public KeptMessages(Inbox inbox, List<Inbound> routes) {
    this.inbox = inbox;
    this.routes = List.copyOf(routes);
  }

  /** Whether the message, or an event of its batch, has the search's id, key and topic. */
  @Override
  public boolean fits(StoredEvent kept, EventSearch search) {
    return Incoming.fromJson(kept.json()).events().stream()
        .anyMatch(message -> fits(message, kept.topic(), search));
  }

  private boolean fits(Incoming message, String keptOn, EventSearch search) {
    Map<String, String> stated = message.legibleAttributes();
    String topic = message.topic().isEmpty() ? stated.get(CloudEvents.TOPIC) : message.topic();
    return meets(search.topic(), wanted -> isOn(wanted, topic, keptOn))
        && meets(search.id(), id -> hasId(message, stated.get("id"), id))
        && meets(search.key(), key -> hasKey(message, stated, key));
  }

  private static boolean meets(@Nullable String wanted, Predicate<String> test) {
    return wanted == null || test.test(wanted);
  }

  /** A message that names no topic may be on any that its route takes. */
  private boolean isOn(String wanted, @Nullable String topic, String keptOn) {
    return wanted.equals(keptOn)
        || (topic == null
            ? routes.stream()
                .filter(route -> route.keptTopic().equals(keptOn))
                .allMatch(route -> route.takes(wanted))
            : wanted.equals(topic));
  }

  private boolean hasId(Incoming message, @Nullable String stated, String id) {
    return stated != null
        ? stated.equals(id)
        : payload(message).map(data -> holds("", data, id)).orElseGet(() -> hasWord(message, id));
  }

  private boolean hasKey(Incoming message, Map<String, String> attributes, String key) {
    String stated = attributes.getOrDefault(CloudEvents.KEY, "");
    if (!stated.isEmpty()) {
      return Summaries.isKey(stated, key) || Debezium.key(stated).equals(key);
    }
    String type = attributes.getOrDefault("type", "");
    return payload(message)
        .map(data -> readsAs(type, data, key).orElseGet(() -> hasKeyInAField(type, data, key)))
        .orElseGet(() -> hasWord(message, key));
  }

  /** A class that cannot read all the data may still read the field with the key. */
  private boolean hasKeyInAField(String type, JsonObject data, String key) {
    return data.entrySet().stream()
        .filter(field -> field.getValue().toString().contains(JsonText.escaped(key)))
        .anyMatch(
            field ->
                readsAs(type, JsonText.object(Map.ofEntries(field)), key)
                    .orElseGet(() -> holds(field.getKey(), field.getValue(), key)));
  }

  /** Whether the type's class reads this key from the data. Empty if no class can read it. */
  private Optional<Boolean> readsAs(String type, JsonObject data, String key) {
    try {
      var event = new Inbox.Received("kept", "kept", type, "kept", null, Map.of(), data.toString());
      return Optional.of(Summaries.isKey(inbox.accept(event).event().key(), key));
    } catch (RuntimeException unreadable) {
      return Optional.empty();
    }
  }

  /** The data of a CloudEvent, or any other message itself, if that is a JSON object. */
  private Optional<JsonObject> payload(Incoming message) {
    try {
      CloudEvent event = CloudEvent.read(message.attributes(), message.body());
      JsonValue payload =
          event.attributes().containsKey(CloudEvents.VERSION)
              ? Content.of(event, inbox).payload()
              : Debezium.payload(JsonText.parse("The message", message.body()), null);
      if (payload.equals(JsonValue.NULL)) {
        return Optional.of(JsonValue.EMPTY_JSON_OBJECT);
      }
      return payload instanceof JsonObject object ? Optional.of(object) : Optional.empty();
    } catch (IllegalArgumentException noJson) {
      return Optional.empty();
    }
  }

  private static boolean holds(String name, JsonValue value, String wanted) {
    if (value instanceof JsonObject object) {
      return object.entrySet().stream()
          .anyMatch(field -> holds(field.getKey(), field.getValue(), wanted));
    }
    if (value instanceof JsonArray array) {
      return array.stream().anyMatch(element -> holds(name, element, wanted));
    }
    return (value instanceof JsonString
            || (value instanceof JsonNumber && NAME_OF_ID.matcher(name).matches()))
        && JsonText.text(value).equals(wanted);
  }

  private static boolean hasWord(Incoming message, String word) {
    String spellings =
        Pattern.quote(word) + "|" + Pattern.quote(JsonText.inAscii(JsonText.escaped(word)));
    return !word.isBlank()
        && Pattern.compile("(?<!%1$s\\.?)(?:%2$s)(?!\\.?%1$s)".formatted(WORD, spellings))
            .matcher(new String(message.body(), UTF_8))
            .find();
  }
}

package io.outboxee.relay.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.relay.Options;
import io.outboxee.relay.internal.format.CloudEvents;
import io.outboxee.relay.internal.format.JsonText;
import io.outboxee.relay.internal.inbound.Incoming;
import io.outboxee.relay.internal.inbound.Refusal;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes a message of a signed webhook: a CloudEvent in structured mode or a batch of them, the
 * plain body that Standard Webhooks suggests, or a CloudEvent in binary mode.
 *
 * <p>The signature covers only the webhook's id, its time and its body. So the path and the other
 * headers can have a request refused, but have no say in what is stored.
 */
final class WebhookForms {

  private static final String ORIGIN = "a request";
  private static final String TYPE = "ce-type";

  private final String source;
  private final String prefix;
  private final List<String> types;
  private final boolean binary;

  /** The source is that of the events that have no signed one. */
  WebhookForms(String source, Options options) {
    this.source = source;
    prefix = options.prefix();
    types = options.settings().list(prefix + "types");
    binary = options.flag("binary");
    if (types.isEmpty()) {
      options.refuse(
          "types",
          "is not set. List the stored names of the event types that this sender may send.");
    }
    if (binary && (types.size() > 1 || options.destinations().size() > 1)) {
      options.refuse(
          "binary",
          "needs one name in types and one in topics, since the headers that would tell them"
              + " apart are not signed. Give each type a route and a secret of its own.");
    }
  }

  Incoming message(Request request, String signedId, byte[] body) throws Refusal {
    JsonValue json = JsonText.tryParse(body).orElse(JsonValue.NULL);
    boolean isStructured =
        json.getValueType() == JsonValue.ValueType.ARRAY
            || (json instanceof JsonObject object && object.containsKey(CloudEvents.VERSION));
    if (!isStructured && (binary || !request.header(TYPE).isEmpty())) {
      return binary(request, signedId, body);
    }
    return !isStructured && json instanceof JsonObject object
        ? plain(signedId, object)
        : new Incoming(ORIGIN, "", Map.of(), body);
  }

  private Incoming binary(Request request, String id, byte[] body) throws Refusal {
    if (!binary) {
      throw new Refusal(
          "The event is in binary mode, whose headers are not signed. Send it in structured mode, or set %sbinary."
              .formatted(prefix));
    }
    if (!types.contains(request.header(TYPE))) {
      throw new Refusal("The header %s is not the type in %stypes.".formatted(TYPE, prefix));
    }
    return event(id, Map.of("type", types.get(0)), body);
  }

  private Incoming plain(String id, JsonObject body) throws Refusal {
    Map<String, JsonValue> members = new HashMap<>(body);
    JsonValue data = members.remove("data");
    if (data == null && !Set.of("type", "timestamp").containsAll(members.keySet())) {
      throw new Refusal(
          "The message has no data and no specversion. Send a CloudEvent, or an object with type, timestamp and data.");
    }
    String json = data == null || data.equals(JsonValue.NULL) ? "" : JsonText.write(data);
    return event(id, JsonText.scalars(members), json.getBytes(UTF_8));
  }

  private Incoming event(String id, Map<String, String> signed, byte[] data) {
    Map<String, String> attributes = new HashMap<>(signed);
    attributes.putAll(Map.of(CloudEvents.VERSION, "1.0", "id", id, "source", source));
    return new Incoming(ORIGIN, "", attributes, data);
  }
}

package io.outboxee.relay.internal.inbound;

import io.outboxee.relay.internal.format.CloudEvent;
import io.outboxee.relay.internal.format.CloudEvents;
import io.outboxee.relay.internal.format.Debezium;
import io.outboxee.spi.Inbox;
import jakarta.json.JsonValue;
import org.jspecify.annotations.Nullable;

/**
 * An event's payload and key, without any wrapping.
 *
 * @param payload JSON's null if the event has no data
 * @param key null if the sender has stated none
 */
record Content(JsonValue payload, @Nullable String key) {

  /** Throws an {@link IllegalArgumentException} if the event's data is not JSON. */
  static Content of(CloudEvent event, Inbox inbox) {
    JsonValue data = event.data();
    String type = event.attributes().getOrDefault("type", "");
    JsonValue payload = Debezium.payload(data, inbox.classOf(type).orElse(null));
    String key = event.attributes().get(CloudEvents.KEY);
    // Another sender's key stays as it is, even if it looks like JSON.
    return new Content(payload, key == null || payload.equals(data) ? key : Debezium.key(key));
  }

  /** The payload as text, or null if there is none. */
  @Nullable String json() {
    return payload.equals(JsonValue.NULL) ? null : payload.toString();
  }
}

package io.outboxee.relay;

import io.outboxee.relay.internal.format.CloudEvents;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An event on its way to a target, as a CloudEvent.
 *
 * @param destination where the settings send its topic
 * @param attributes its context attributes and extensions, such as {@code id} and {@code type}
 * @param data its payload, which is JSON
 */
public record Message(String destination, Map<String, String> attributes, String data) {

  /** The key that orders it, or null if it has none. */
  public @Nullable String key() {
    return attributes.get(CloudEvents.KEY);
  }

  /** The whole event in the format {@code application/cloudevents+json}. */
  public String toJson() {
    return CloudEvents.toJson(attributes, data);
  }

  @Override
  public String toString() {
    return attributes.get("type") + " " + attributes.get("id");
  }
}

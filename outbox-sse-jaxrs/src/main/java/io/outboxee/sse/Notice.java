package io.outboxee.sse;

import static java.util.Objects.requireNonNull;

import io.outboxee.EventType;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An event that is not stored, such as progress or presence, for {@link Streams#send}. It reaches
 * only this node's subscribers. It is immutable: each option returns a copy.
 *
 * @param topic its topic
 * @param name the name that a browser listens for
 * @param data a {@code String}, which is sent as it is, or an object that is written as an event is
 * @param key its key for filters, or null
 * @param headers its headers for filters; browsers never see them
 * @param id the producer's own id for it, or null
 * @param retry how long browsers are to wait from now on before they reconnect, or null
 */
public record Notice(
    String topic,
    String name,
    Object data,
    @Nullable String key,
    Map<String, String> headers,
    @Nullable String id,
    @Nullable Duration retry) {

  /** Copies the headers. */
  public Notice {
    requireNonNull(topic, "topic");
    requireNonNull(name, "name");
    requireNonNull(data, "data");
    headers = Map.copyOf(headers);
  }

  /** An object as JSON, named by its {@link EventType} or else by its class. */
  public static Notice of(String topic, Object event) {
    EventType type = event.getClass().getAnnotation(EventType.class);
    String name = type == null || type.name().isEmpty() ? event.getClass().getName() : type.name();
    return new Notice(topic, name, event, null, Map.of(), null, null);
  }

  /** A text, named {@code message}. */
  public static Notice text(String topic, String text) {
    return new Notice(topic, "message", text, null, Map.of(), null, null);
  }

  /** Names it. A name with a line break, or under {@code outbox.}, is refused when it is sent. */
  public Notice name(String name) {
    return new Notice(topic, name, data, key, headers, id, retry);
  }

  /** Lets it pass streams that filter by this key. */
  public Notice key(String key) {
    return new Notice(topic, name, data, requireNonNull(key, "key"), headers, id, retry);
  }

  /** Lets it pass streams that filter by this header. */
  public Notice header(String name, String value) {
    var more = new HashMap<>(headers);
    more.put(requireNonNull(name, "header name"), requireNonNull(value, "header value"));
    return new Notice(topic, this.name, data, key, more, id, retry);
  }

  /** Gives it an id, which browsers find at the end of the stream's own. */
  public Notice id(String id) {
    return new Notice(topic, name, data, key, headers, requireNonNull(id, "id"), retry);
  }

  /** Tells browsers how long to wait before they reconnect. */
  public Notice retry(Duration delay) {
    return new Notice(topic, name, data, key, headers, id, requireNonNull(delay, "delay"));
  }
}

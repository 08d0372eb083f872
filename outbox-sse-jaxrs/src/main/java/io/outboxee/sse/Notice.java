package io.outboxee.sse;

import static java.util.Objects.requireNonNull;

import io.outboxee.EventType;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An event that is not stored, such as progress or presence, for {@link Streams#send}. It reaches
 * only this node's subscribers. It is immutable: each option returns a copy. Notices are equal if
 * their data and options are.
 */
public final class Notice {

  private final String topic;
  private final String name;
  private final Object data;
  private final @Nullable String key;
  private final Map<String, String> headers;
  private final @Nullable String id;
  private final @Nullable Duration retry;

  private Notice(
      String topic,
      String name,
      Object data,
      @Nullable String key,
      Map<String, String> headers,
      @Nullable String id,
      @Nullable Duration retry) {
    this.topic = requireNonNull(topic, "topic");
    this.name = requireNonNull(name, "name");
    this.data = requireNonNull(data, "data");
    this.key = key;
    this.headers = Map.copyOf(headers);
    this.id = id;
    this.retry = retry;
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

  /** Its topic. */
  public String topic() {
    return topic;
  }

  /** The name that a browser listens for. */
  public String name() {
    return name;
  }

  /** A {@code String}, which is sent as it is, or an object that is written as an event is. */
  public Object data() {
    return data;
  }

  /** Its key for filters, or null. */
  public @Nullable String key() {
    return key;
  }

  /** Its headers for filters. Browsers never see them. */
  public Map<String, String> headers() {
    return headers;
  }

  /** The producer's own id for it, or null. */
  public @Nullable String id() {
    return id;
  }

  /** How long browsers are to wait from now on before they reconnect, or null. */
  public @Nullable Duration retry() {
    return retry;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Notice that && parts().equals(that.parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }

  /** Leaves the data, the key and the headers out, so that a log holds none of them. */
  @Override
  public String toString() {
    return "Notice[topic=%s, name=%s, id=%s, retry=%s]".formatted(topic, name, id, retry);
  }

  private List<@Nullable Object> parts() {
    return Arrays.asList(topic, name, data, key, headers, id, retry);
  }
}

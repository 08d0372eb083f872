package io.outboxee;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An event with options, for {@link Outbox#publish}. It is immutable: each option returns a copy.
 * Envelopes are equal if their events and options are.
 */
public final class Envelope {

  private final Object event;
  private final @Nullable String key;
  private final @Nullable String topic;
  private final Map<String, String> headers;
  private final @Nullable Instant deliverAt;
  private final @Nullable String id;

  private Envelope(
      Object event,
      @Nullable String key,
      @Nullable String topic,
      Map<String, String> headers,
      @Nullable Instant deliverAt,
      @Nullable String id) {
    this.event = requireNonNull(event, "event");
    this.key = key;
    this.topic = topic;
    this.headers = Map.copyOf(headers);
    this.deliverAt = deliverAt;
    this.id = id;
  }

  /** Wraps an event. */
  public static Envelope of(Object event) {
    return new Envelope(event, null, null, Map.of(), null, null);
  }

  /**
   * Wraps an event that is JSON already. It is stored as it is, once {@code publish} has read it as
   * the class of that name, whose topic and key it gets.
   *
   * @param type the stored name of an event class that the application has
   * @param text the JSON
   */
  public static Envelope json(String type, String text) {
    return of(new Json(type, text));
  }

  /** Orders the event among those with the same key. */
  public Envelope key(String key) {
    return new Envelope(event, requireNonNull(key, "key"), topic, headers, deliverAt, id);
  }

  /** Sends the event to another topic than that of its class. */
  public Envelope topic(String topic) {
    return new Envelope(event, key, requireNonNull(topic, "topic"), headers, deliverAt, id);
  }

  /** Adds a header, or replaces the one of that name. */
  public Envelope header(String name, String value) {
    return headers(Collections.singletonMap(name, value));
  }

  /** Adds these headers, and replaces those of the same names. */
  public Envelope headers(Map<String, String> added) {
    var all = new HashMap<>(headers);
    added.forEach(
        (name, value) ->
            all.put(requireNonNull(name, "header name"), requireNonNull(value, "header value")));
    return new Envelope(event, key, topic, all, deliverAt, id);
  }

  /** Holds the event back until this time on the database's clock. */
  public Envelope deliverAt(Instant time) {
    return new Envelope(event, key, topic, headers, requireNonNull(time, "time"), id);
  }

  /**
   * Gives the event its id. Events with the same type, key and given id count once within {@code
   * outbox.dedup-window}.
   */
  public Envelope id(String id) {
    return new Envelope(event, key, topic, headers, deliverAt, requireNonNull(id, "id"));
  }

  /** The event. */
  public Object event() {
    return event;
  }

  /** The key that orders the event, or null for its {@link EventKey}. */
  public @Nullable String key() {
    return key;
  }

  /** The topic, or null for that of its {@link EventType}. */
  public @Nullable String topic() {
    return topic;
  }

  /** Text that consumers get beside the event. */
  public Map<String, String> headers() {
    return headers;
  }

  /** When the event falls due, or null for at once. */
  public @Nullable Instant deliverAt() {
    return deliverAt;
  }

  /** The event's id, or null for a generated one. */
  public @Nullable String id() {
    return id;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Envelope that && parts().equals(that.parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }

  /** Leaves the payload, the key and the headers out, so that a log holds none of them. */
  @Override
  public String toString() {
    return "Envelope[event=%s, topic=%s, deliverAt=%s, id=%s]"
        .formatted(
            event instanceof Json ? event : event.getClass().getName(), topic, deliverAt, id);
  }

  private List<@Nullable Object> parts() {
    return Arrays.asList(event, key, topic, headers, deliverAt, id);
  }

  /**
   * The event of an envelope that {@link Envelope#json} made.
   *
   * @param type the stored name of its type
   * @param text its JSON
   */
  public record Json(String type, String text) {

    /** Refuses null. */
    public Json {
      requireNonNull(type, "type");
      requireNonNull(text, "text");
    }

    /** Leaves the text out, so that a log holds no payload. */
    @Override
    public String toString() {
      return "JSON of " + type;
    }
  }
}

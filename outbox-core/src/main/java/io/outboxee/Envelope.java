package io.outboxee;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An event with options, for {@link Outbox#publish}. It is immutable: each option returns a copy.
 *
 * @param event the event
 * @param key what orders the event, or null for its {@link EventKey}
 * @param topic its topic, or null for that of its {@link EventType}
 * @param headers text that consumers get beside the event
 * @param deliverAt when it falls due, or null for at once
 * @param id its id, or null for a generated one
 */
public record Envelope(
    Object event,
    @Nullable String key,
    @Nullable String topic,
    Map<String, String> headers,
    @Nullable Instant deliverAt,
    @Nullable String id) {

  /** Copies the headers. */
  public Envelope {
    requireNonNull(event, "event");
    headers = Map.copyOf(headers);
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
    var more = new HashMap<>(headers);
    more.put(requireNonNull(name, "header name"), requireNonNull(value, "header value"));
    return new Envelope(event, key, topic, more, deliverAt, id);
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

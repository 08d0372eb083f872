package io.outboxee.spi;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes events from other applications into the outbox. Safe on any thread. */
public interface Inbox {

  /** The most bytes of JSON that an event may have. */
  int maxPayload();

  /** The application's event class with this stored or former name. It loads no class. */
  Optional<Class<?>> classOf(String type);

  /**
   * Checks that consumers can read an event. Its JSON is kept as it is.
   *
   * @throws IllegalArgumentException if it is refused; the message says why, and has no payload
   */
  Staged accept(Received event);

  /** Stores events in a transaction of its own, in this order. Repeats count once. */
  void store(List<Staged> events) throws Exception;

  /**
   * An event as another application sent it.
   *
   * @param source the application, within which the id is unique
   * @param key what orders it, or null for the {@code EventKey} of its class
   * @param json its data, or null if it came without any
   */
  record Received(
      String source,
      String id,
      String type,
      String topic,
      @Nullable String key,
      Map<String, String> headers,
      @Nullable String json) {}
}

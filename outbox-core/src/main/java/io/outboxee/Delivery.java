package io.outboxee;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is known about an event beside its payload. An optional parameter of a consumer. */
public interface Delivery {

  /**
   * The id that {@link Outbox#publish} returned. It is the same in every attempt. One that the
   * publisher gave is unique only together with the type and the key.
   */
  String id();

  /** The stored name of the event's type. */
  String type();

  /** The key that orders the event, or null if it has none. */
  @Nullable String key();

  /** The event's topic. */
  String topic();

  /** The headers given at publish, with those that a {@link ContextPropagator} captured. */
  Map<String, String> headers();

  /** Which attempt this is for this consumer, from 1. */
  int attempt();

  /** When the event was stored, on the database's clock. */
  Instant publishedAt();
}

package io.outboxee.internal.consumer;

import io.outboxee.Delivery;
import io.outboxee.spi.Logged;
import io.outboxee.spi.StoredEvent;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One try of one consumer at one event. */
public record Attempt(Logged logged, int attempt) implements Delivery {

  /** The event. */
  public StoredEvent event() {
    return logged.event();
  }

  @Override
  public String id() {
    return event().id();
  }

  @Override
  public String type() {
    return event().kind().name();
  }

  @Override
  public @Nullable String key() {
    return event().key();
  }

  @Override
  public String topic() {
    return event().topic();
  }

  @Override
  public Map<String, String> headers() {
    return event().headers();
  }

  @Override
  public Instant publishedAt() {
    return Instant.ofEpochMilli(logged.publishedAt());
  }
}

package io.outboxee.contract;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.Durable;
import io.outboxee.spi.Kind;
import io.outboxee.spi.Staged;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.Interest;
import io.outboxee.spi.store.Registration;
import java.util.List;
import java.util.Map;

/** Stored events for tests, whose payload is their name. */
public final class Samples {

  public static final Kind KIND =
      new Kind("shop.order", "com.example.Order", List.of("shop.event"), 7);

  private Samples() {}

  public static StoredEvent event(String name, String key) {
    return event(KIND, name, key);
  }

  public static StoredEvent event(Kind kind, String name, String key) {
    return new StoredEvent(
        name,
        kind,
        "orders",
        key,
        StoredEvent.hash(key),
        Map.of(),
        ('"' + name + '"').getBytes(UTF_8));
  }

  public static Staged staged(String name, String key) {
    return new Staged(event(name, key), null, false);
  }

  /** An event whose payload is a JSON text of this many bytes. */
  public static Staged staged(String name, String key, int bytes) {
    byte[] payload = ('"' + "e".repeat(bytes - 2) + '"').getBytes(UTF_8);
    return new Staged(
        new StoredEvent(name, KIND, "orders", key, StoredEvent.hash(key), Map.of(), payload),
        null,
        false);
  }

  public static Registration registration(String name, String... formerly) {
    return new Registration(
        name,
        List.of(formerly),
        Interest.of(List.of("shop.event"), List.of()),
        Durable.From.NOW,
        false);
  }
}

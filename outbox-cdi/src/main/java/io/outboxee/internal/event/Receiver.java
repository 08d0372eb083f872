package io.outboxee.internal.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.internal.engine.UnreadableEvent;
import io.outboxee.spi.Inbox;
import io.outboxee.spi.Staged;
import io.outboxee.spi.Store;
import io.outboxee.spi.StoredEvent;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Holds events from other applications to the limits of {@link Publisher}, and stages them. */
final class Receiver implements Inbox {

  private final Catalog catalog;
  private final Payloads payloads;
  private final int maxPayload;
  private final Store store;
  private final Consumer<Staged> stage;
  private final Ids ids = new Ids();

  Receiver(
      Catalog catalog, Payloads payloads, int maxPayload, Store store, Consumer<Staged> stage) {
    this.catalog = catalog;
    this.payloads = payloads;
    this.maxPayload = maxPayload;
    this.store = store;
    this.stage = stage;
  }

  @Override
  public int maxPayload() {
    return maxPayload;
  }

  @Override
  public Optional<Class<?>> classOf(String type) {
    return catalog.named(type);
  }

  @Override
  public Staged accept(Received event) {
    String name = Limits.name("The type", event.type());
    Class<?> type =
        catalog
            .named(name)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "No event class has the name '%1$s'. Add one with @EventType(name = \"%1$s\")."
                            .formatted(name)));
    EventClass described = catalog.describe(type);
    String id = Limits.id(event.id());
    String topic = Limits.name("The topic", event.topic());
    Map<String, String> headers = new HashMap<>(Limits.headers(event.headers()));
    headers.put(StoredEvent.SOURCE, Limits.text("The source", event.source()));
    byte[] payload = bounded(event.json());
    var unkeyed = new StoredEvent("event", described.kind(), topic, null, 0, headers, payload);
    Object read = read(unkeyed, type);
    String key = event.key() == null ? described.keys().keyOf(read) : event.key();
    long keyHash = ids.keyHash(key);
    return new Staged(
        new StoredEvent(id, described.kind(), topic, key, keyHash, Map.copyOf(headers), payload),
        null,
        true);
  }

  @Override
  public void store(List<Staged> events) throws Exception {
    if (!events.isEmpty()) {
      store.transact(receipts -> events.forEach(stage));
    }
  }

  private byte[] bounded(String json) {
    byte[] payload = json.getBytes(UTF_8);
    if (payload.length > maxPayload) {
      throw new IllegalArgumentException(
          "The data is over the limit of %s bytes. Raise outbox.max-payload."
              .formatted(maxPayload));
    }
    if (!new String(payload, UTF_8).equals(json)) {
      throw new IllegalArgumentException("The data has half a surrogate pair.");
    }
    try {
      new BoundedText(maxPayload).write(json);
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "The data is nested deeper than the limit of %s levels.".formatted(Limits.MAX_NESTING),
          e);
    }
    return payload;
  }

  /** The sender's class is unknown, so the payload is read as one of another version. */
  private Object read(StoredEvent event, Class<?> type) {
    try {
      return payloads.read(event, type, false);
    } catch (UnreadableEvent e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }
}

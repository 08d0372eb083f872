package io.outboxee.internal.event;

import io.outboxee.internal.payload.EventClass;
import io.outboxee.internal.payload.Payload;
import io.outboxee.internal.payload.Payloads;
import io.outboxee.spi.Inbox;
import io.outboxee.spi.Staged;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.Store;
import io.outboxee.support.Limits;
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
    EventClass described = catalog.describe(event.type());
    String id = Limits.id(event.id());
    String topic = Limits.name("The topic", event.topic());
    Map<String, String> headers = new HashMap<>(Limits.headers(event.headers()));
    headers.put(StoredEvent.SOURCE, Limits.text("The source", event.source()));
    String json = event.json();
    Payload payload = json == null ? payloads.takeEmpty(described) : payloads.take(described, json);
    String key = event.key() == null ? described.keys().keyOf(payload.event()) : event.key();
    long keyHash = ids.keyHash(key);
    return new Staged(
        new StoredEvent(
            id, payload.kind(), topic, key, keyHash, Map.copyOf(headers), payload.bytes()),
        null,
        true);
  }

  @Override
  public void store(List<Staged> events) throws Exception {
    if (!events.isEmpty()) {
      store.transact(receipts -> events.forEach(stage));
    }
  }
}

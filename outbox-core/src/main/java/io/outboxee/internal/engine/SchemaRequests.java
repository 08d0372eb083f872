package io.outboxee.internal.engine;

import io.outboxee.Schemas;
import io.outboxee.internal.engine.loop.Requests;
import io.outboxee.spi.store.SchemaStore;
import io.outboxee.spi.store.Session;
import java.util.List;
import java.util.function.Function;

/**
 * Lets any thread use the stored schemas, on the pump's connection. A publisher may be waiting,
 * with a connection of its own, so these short requests must not need another from the pool.
 */
record SchemaRequests(Requests requests, Session session) implements SchemaStore {

  @Override
  public List<Schemas.Version> newest() {
    return call(SchemaStore::newest);
  }

  @Override
  public List<Schemas.Version> versions(String topic, String type) {
    return call(schemas -> schemas.versions(topic, type));
  }

  @Override
  public boolean add(String topic, String type, int number, String json) {
    return call(schemas -> schemas.add(topic, type, number, json));
  }

  @Override
  public boolean remove(String topic, String type) {
    return call(schemas -> schemas.remove(topic, type));
  }

  private <T> T call(Function<SchemaStore, T> work) {
    return requests.call(() -> work.apply(session.schemas()));
  }
}

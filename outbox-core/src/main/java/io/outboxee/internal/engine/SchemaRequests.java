package io.outboxee.internal.engine;

import io.outboxee.Schemas;
import io.outboxee.spi.store.SchemaStore;
import io.outboxee.spi.store.Session;
import java.util.List;

/** Lets any thread use the stored schemas, on the pump's connection. */
record SchemaRequests(Requests requests, Session session) implements SchemaStore {

  @Override
  public List<Schemas.Version> newest() {
    return requests.call(() -> session.schemas().newest());
  }

  @Override
  public List<Schemas.Version> versions(String topic, String type) {
    return requests.call(() -> session.schemas().versions(topic, type));
  }

  @Override
  public boolean add(String topic, String type, int number, String json) {
    return requests.call(() -> session.schemas().add(topic, type, number, json));
  }

  @Override
  public boolean remove(String topic, String type) {
    return requests.call(() -> session.schemas().remove(topic, type));
  }
}

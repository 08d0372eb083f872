package io.outboxee.internal.engine.admin;

import io.outboxee.Schemas;
import io.outboxee.spi.store.SchemaStore;
import java.util.List;
import java.util.function.Function;

/** Lets any thread use the stored schemas, outside that thread's transaction. */
record SchemaRequests(RequestLoop loop, Operations.Node node) implements SchemaStore {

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
    node.awaitPrepared();
    return loop.call(session -> work.apply(session.schemas()));
  }
}

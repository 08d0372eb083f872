package io.outboxee.test.internal;

import io.outboxee.Schemas;
import io.outboxee.spi.store.SchemaStore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** The JSON Schemas. */
record MemorySchemas(Tables tables) implements SchemaStore {

  @Override
  public List<Schemas.Version> newest() {
    return tables.read(
        () -> tables.schemas.values().stream().map(all -> all.get(all.size() - 1)).toList());
  }

  @Override
  public List<Schemas.Version> versions(String topic, String type) {
    return tables.read(
        () -> List.copyOf(tables.schemas.getOrDefault(List.of(topic, type), List.of())));
  }

  @Override
  public boolean add(String topic, String type, int number, String json) {
    synchronized (tables) {
      List<Schemas.Version> all =
          tables.schemas.computeIfAbsent(List.of(topic, type), unused -> new ArrayList<>());
      return all.stream().noneMatch(version -> version.number() == number)
          && all.add(
              new Schemas.Version(topic, type, number, json, Instant.ofEpochMilli(tables.now())));
    }
  }

  @Override
  public boolean remove(String topic, String type) {
    return tables.read(() -> tables.schemas.remove(List.of(topic, type)) != null);
  }
}

package io.outboxee.spi.store;

import io.outboxee.Schemas;
import java.util.List;

/** The stored JSON Schemas. A bean, which works outside the caller's transaction. */
public interface SchemaStore {

  /** The newest version of every schema, in no order. */
  List<Schemas.Version> newest();

  /** All versions of one schema, oldest first. */
  List<Schemas.Version> versions(String topic, String type);

  /** Adds a version, unless its number is taken, and tells whether it did. */
  boolean add(String topic, String type, int number, String json);

  /** Removes all versions of one schema, and tells whether there were any. */
  boolean remove(String topic, String type);
}

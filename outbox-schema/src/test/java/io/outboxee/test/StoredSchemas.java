package io.outboxee.test;

import io.outboxee.spi.Plugin;
import io.outboxee.spi.store.SchemaStore;

/** Reaches the part of {@link TestOutbox} that is for the library's own modules. */
public final class StoredSchemas {

  private StoredSchemas() {}

  public static SchemaStore of(TestOutbox outbox) {
    return outbox.schemaStore();
  }

  public static TestOutbox start(TestOutbox.Builder builder, Plugin plugin) {
    return builder.plugin(plugin).build();
  }
}

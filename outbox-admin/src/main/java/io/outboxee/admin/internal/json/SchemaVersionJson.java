package io.outboxee.admin.internal.json;

import io.outboxee.Schemas;
import java.time.Instant;

/** One version of a schema. */
public record SchemaVersionJson(String topic, String type, int number, String json, Instant addedAt)
    implements Body {

  public static SchemaVersionJson of(Schemas.Version version) {
    return new SchemaVersionJson(
        version.topic(), version.type(), version.number(), version.json(), version.addedAt());
  }
}

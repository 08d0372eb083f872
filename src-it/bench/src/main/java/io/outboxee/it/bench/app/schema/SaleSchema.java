package io.outboxee.it.bench.app.schema;

import io.outboxee.Schemas;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;

/** Adds a schema that constrains every field of a sale. */
@Path("schema")
@ApplicationScoped
public class SaleSchema {

  public static final String TOPIC = "checked";

  private static final String SCHEMA =
      """
      {"type": "object", "additionalProperties": false,
       "required": ["key", "run", "number", "begunAt", "text"],
       "properties": {
         "key": {"type": "string", "pattern": "^[0-9]+-[0-9]+$"},
         "run": {"type": "integer", "minimum": 1},
         "number": {"type": "integer", "minimum": 0},
         "begunAt": {"type": "integer"},
         "text": {"type": "string", "maxLength": 1000}}}
      """;

  @Inject Schemas schemas;

  @POST
  public void add() {
    schemas.add(TOPIC, "bench.sale", SCHEMA, false);
  }
}

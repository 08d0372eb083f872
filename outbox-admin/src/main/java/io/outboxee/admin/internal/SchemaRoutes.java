package io.outboxee.admin.internal;

import static io.outboxee.admin.internal.Route.delete;
import static io.outboxee.admin.internal.Route.get;
import static io.outboxee.admin.internal.Route.post;

import io.outboxee.Schemas;
import io.outboxee.admin.internal.json.Body;
import io.outboxee.admin.internal.json.SchemaVersionJson;
import io.outboxee.support.Audit;
import java.util.List;

/** The schema registry, where the application has one. */
final class SchemaRoutes {

  private static final String ONE = "/schemas/{topic}/{type}";

  static final List<Route> ALL =
      List.of(
          get("/schemas", call -> array(schemas(call).list())),
          get(ONE, SchemaRoutes::versions),
          post(ONE, SchemaRoutes::add, "schema", "force"),
          delete(ONE, SchemaRoutes::remove));

  private SchemaRoutes() {}

  private static Schemas schemas(Call call) {
    return call.modules()
        .schemas()
        .orElseThrow(() -> new Problem(404, "There is no schema registry. Add outbox-schema."));
  }

  private static Body versions(Call call) {
    List<Schemas.Version> versions = schemas(call).versions(topic(call), type(call));
    if (versions.isEmpty()) {
      throw new Problem(404, "There is no schema for this topic and type.");
    }
    return array(versions);
  }

  private static Body array(List<Schemas.Version> versions) {
    return new Body.Array(versions.stream().map(SchemaVersionJson::of).toList());
  }

  private static Body add(Call call) {
    String schema = call.fields().required("schema");
    boolean force = call.fields().flag("force");
    Schemas.Version added =
        Audit.of(call.user().name())
            .record(
                (force ? "force " : "add ") + subject(call),
                () -> schemas(call).add(topic(call), type(call), schema, force),
                version -> "version " + version.number());
    return SchemaVersionJson.of(added);
  }

  private static Body remove(Call call) {
    Body last = versions(call);
    Audit.of(call.user().name())
        .record("remove " + subject(call), () -> schemas(call).remove(topic(call), type(call)));
    return last;
  }

  private static String subject(Call call) {
    return "the schema of '" + type(call) + "' on '" + topic(call) + "'";
  }

  private static String topic(Call call) {
    return call.fields().required("topic");
  }

  private static String type(Call call) {
    return call.fields().required("type");
  }
}

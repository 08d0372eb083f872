package io.outboxee.admin.internal.json;

import java.util.List;

/** What the API may answer with. */
public sealed interface Body
    permits Body.Array,
        CauseJson,
        ConsumerJson,
        CountJson,
        OverviewJson,
        PageJson,
        ProblemJson,
        ReplayJson,
        ReportJson,
        SchemaVersionJson {

  /** A body that is a JSON array of these items. */
  record Array(List<? extends Body> items) implements Body {}
}

package io.outboxee.admin.internal;

import static io.outboxee.admin.internal.Route.get;
import static io.outboxee.admin.internal.Route.post;

import io.outboxee.EventReport;
import io.outboxee.EventSearch;
import io.outboxee.admin.internal.json.Body;
import io.outboxee.admin.internal.json.CountJson;
import io.outboxee.admin.internal.json.PageJson;
import io.outboxee.admin.internal.json.ReportJson;
import java.util.List;

/** Finds, shows and erases events. */
final class EventRoutes {

  static final List<Route> ALL =
      List.of(
          get(
              "/events",
              call -> PageJson.of(call.admin().find(search(call), call.limit())),
              "id",
              "key",
              "topic",
              "from",
              "until",
              "upTo",
              "limit"),
          get("/events/{position}", EventRoutes::report),
          post(
              "/erasures",
              call -> new CountJson(call.admin().erase(search(call))),
              "id",
              "key",
              "topic"));

  private EventRoutes() {}

  private static EventSearch search(Call call) {
    Fields fields = call.fields();
    EventSearch search = EventSearch.all().upTo(call.upTo());
    search = fields.text("id").map(search::id).orElse(search);
    search = fields.text("key").map(search::key).orElse(search);
    search = fields.text("topic").map(search::topic).orElse(search);
    search = fields.time("from").map(search::from).orElse(search);
    return fields.time("until").map(search::until).orElse(search);
  }

  private static Body report(Call call) {
    EventReport report =
        call.admin()
            .event(call.position())
            .orElseThrow(
                () ->
                    new Problem(404, "No event has this position: it is purged, or yet to come."));
    ReportJson json = ReportJson.of(report, call::shown);
    return call.user().operator() ? json : json.withoutContent();
  }
}

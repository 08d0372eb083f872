package io.outboxee.admin.internal;

import static io.outboxee.admin.internal.Route.get;
import static io.outboxee.admin.internal.Route.post;

import io.outboxee.EventReport;
import io.outboxee.EventReport.Handling;
import io.outboxee.EventSearch;
import java.util.List;
import java.util.Map;

/** Finds, shows and erases events. */
final class EventRoutes {

  static final List<Route> ALL =
      List.of(
          get(
              "/events",
              call -> call.admin().find(search(call), call.limit()),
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
              call -> ConsumerRoutes.count(call.admin().erase(search(call))),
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

  private static Object report(Call call) {
    EventReport report =
        call.admin()
            .event(call.position())
            .orElseThrow(
                () ->
                    new Problem(404, "No event has this position: it is purged, or yet to come."));
    List<Handling> consumers =
        report.consumers().stream()
            .map(
                it ->
                    new Handling(
                        it.consumer(),
                        it.state(),
                        it.attempts(),
                        call.shown(it.error()),
                        it.dueAt(),
                        it.heldBy(),
                        it.waiting(),
                        it.behind()))
            .toList();
    return call.user().operator()
        ? report
        : Map.of("event", report.event(), "consumers", consumers);
  }
}

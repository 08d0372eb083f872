package io.outboxee.admin.internal;

import static io.outboxee.admin.internal.Route.delete;
import static io.outboxee.admin.internal.Route.get;
import static io.outboxee.admin.internal.Route.post;

import io.outboxee.FailedEvent;
import io.outboxee.Failures;
import io.outboxee.OutboxAdmin;
import io.outboxee.admin.internal.json.Body;
import io.outboxee.admin.internal.json.CauseJson;
import io.outboxee.admin.internal.json.ConsumerJson;
import io.outboxee.admin.internal.json.CountJson;
import io.outboxee.admin.internal.json.OverviewJson;
import io.outboxee.admin.internal.json.PageJson;
import io.outboxee.admin.internal.json.ReplayJson;
import io.outboxee.admin.internal.json.StateJson;
import io.outboxee.support.Summaries;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** The state of the consumers, and what is done to one of them. */
final class ConsumerRoutes {

  private static final String ONE = "/consumers/{consumer}";

  static final List<Route> ALL =
      List.of(
          get("/overview", ConsumerRoutes::overview),
          get(ONE, ConsumerRoutes::status),
          delete(ONE, ConsumerRoutes::remove),
          post(ONE + "/pause", steering(OutboxAdmin::pause)),
          post(ONE + "/resume", steering(OutboxAdmin::resume)),
          post(ONE + "/narrow", steering(OutboxAdmin::narrow)),
          post(ONE + "/replay", ConsumerRoutes::replay, "position", "time", "dryRun"),
          get(ONE + "/causes", ConsumerRoutes::causes),
          get(ONE + "/failures", ConsumerRoutes::find, "state", "cause", "upTo", "limit"),
          post(
              ONE + "/failures/retry",
              call -> new CountJson(call.admin().retry(failures(call))),
              "state",
              "cause",
              "upTo"),
          post(
              ONE + "/failures/discard",
              call -> new CountJson(call.admin().discard(failures(call))),
              "state",
              "cause",
              "upTo"),
          post(
              ONE + "/failures/{position}/retry",
              call -> one(call.admin().retry(call.consumer(), call.position()))),
          post(
              ONE + "/failures/{position}/discard",
              call -> one(call.admin().discard(call.consumer(), call.position()))));

  private ConsumerRoutes() {}

  private static Body overview(Call call) {
    return new OverviewJson(
        new OverviewJson.User(call.user().name(), call.user().operator()),
        OverviewJson.Log.of(call.admin().log()),
        call.admin().status().stream().map(ConsumerJson::of).toList(),
        call.modules().schemas().isPresent(),
        call.modules()
            .streams()
            .map(streams -> new OverviewJson.Streams(streams.subscribers(), streams.dropped()))
            .orElse(null));
  }

  private static Body status(Call call) {
    return ConsumerJson.of(call.admin().status(call.consumer()));
  }

  private static Function<Call, Body> steering(BiConsumer<OutboxAdmin, String> change) {
    return call -> {
      change.accept(call.admin(), call.consumer());
      return status(call);
    };
  }

  private static Body remove(Call call) {
    Body last = status(call);
    call.admin().remove(call.consumer());
    return last;
  }

  private static Body replay(Call call) {
    Optional<Long> position = call.fields().position("position");
    Optional<Instant> time = call.fields().time("time");
    if (position.isPresent() == time.isPresent()) {
      throw new Problem(
          400, "A replay starts at a 'position' or at a 'time'. Give one of the two.");
    }
    long from = position.orElseGet(() -> call.admin().positionAt(time.orElseThrow()));
    return ReplayJson.of(
        call.fields().flag("dryRun")
            ? call.admin().previewReplay(call.consumer(), from)
            : call.admin().replay(call.consumer(), from));
  }

  private static Body causes(Call call) {
    return new Body.Array(
        call.admin().causes(call.consumer()).stream()
            .map(cause -> CauseJson.of(cause, call::shown))
            .toList());
  }

  private static Body find(Call call) {
    List<FailedEvent> found = call.admin().find(failures(call), call.limit());
    return PageJson.of(
        Summaries.page(found.stream().map(FailedEvent::event).toList(), call.limit()));
  }

  private static Failures failures(Call call) {
    boolean dead =
        call.fields()
            .either("state", StateJson.DEAD.name(), StateJson.RETRYING.name())
            .orElseThrow(() -> new Problem(400, "'state' is missing. Give DEAD or RETRYING."));
    Failures all = dead ? Failures.dead(call.consumer()) : Failures.retrying(call.consumer());
    return call.fields().text("cause").map(all::cause).orElse(all).upTo(call.upTo());
  }

  private static Body one(boolean done) {
    if (!done) {
      throw new Problem(404, "The consumer has no failed event at this position, or not any more.");
    }
    return new CountJson(1);
  }
}

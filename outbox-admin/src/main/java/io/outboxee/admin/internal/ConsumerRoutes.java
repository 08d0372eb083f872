package io.outboxee.admin.internal;

import static io.outboxee.admin.internal.Route.delete;
import static io.outboxee.admin.internal.Route.get;
import static io.outboxee.admin.internal.Route.post;

import io.outboxee.ConsumerStatus;
import io.outboxee.FailedEvent;
import io.outboxee.FailureCause;
import io.outboxee.Failures;
import io.outboxee.OutboxAdmin;
import io.outboxee.support.Summaries;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** The state of the consumers, and what is done to one of them. */
final class ConsumerRoutes {

  private static final String ONE = "/consumers/{consumer}";

  static final List<Route> ALL =
      List.of(
          get("/overview", ConsumerRoutes::overview),
          get(ONE, call -> call.admin().status(call.consumer())),
          delete(ONE, ConsumerRoutes::remove),
          post(ONE + "/pause", steering(OutboxAdmin::pause)),
          post(ONE + "/resume", steering(OutboxAdmin::resume)),
          post(ONE + "/narrow", steering(OutboxAdmin::narrow)),
          post(ONE + "/replay", ConsumerRoutes::replay, "position", "time", "dryRun"),
          get(ONE + "/causes", ConsumerRoutes::causes),
          get(ONE + "/failures", ConsumerRoutes::find, "state", "cause", "upTo", "limit"),
          post(
              ONE + "/failures/retry",
              call -> count(call.admin().retry(failures(call))),
              "state",
              "cause",
              "upTo"),
          post(
              ONE + "/failures/discard",
              call -> count(call.admin().discard(failures(call))),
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

  private static Object overview(Call call) {
    Map<String, Object> overview = new LinkedHashMap<>();
    overview.put("user", Map.of("name", call.user().name(), "operator", call.user().operator()));
    overview.put("log", call.admin().log());
    overview.put("consumers", call.admin().status());
    overview.put("schemas", call.modules().schemas().isPresent());
    call.modules()
        .streams()
        .map(streams -> Map.of("subscribers", streams.subscribers(), "dropped", streams.dropped()))
        .ifPresent(streams -> overview.put("streams", streams));
    return overview;
  }

  private static Function<Call, Object> steering(BiConsumer<OutboxAdmin, String> change) {
    return call -> {
      change.accept(call.admin(), call.consumer());
      return call.admin().status(call.consumer());
    };
  }

  private static Object remove(Call call) {
    ConsumerStatus last = call.admin().status(call.consumer());
    call.admin().remove(call.consumer());
    return last;
  }

  private static Object replay(Call call) {
    Optional<Long> position = call.fields().position("position");
    Optional<Instant> time = call.fields().time("time");
    if (position.isPresent() == time.isPresent()) {
      throw new Problem(
          400, "A replay starts at a 'position' or at a 'time'. Give one of the two.");
    }
    long from = position.orElseGet(() -> call.admin().positionAt(time.orElseThrow()));
    return call.fields().flag("dryRun")
        ? call.admin().previewReplay(call.consumer(), from)
        : call.admin().replay(call.consumer(), from);
  }

  private static Object causes(Call call) {
    return call.admin().causes(call.consumer()).stream()
        .map(
            it ->
                new FailureCause(
                    it.consumer(),
                    it.dead(),
                    it.id(),
                    call.shown(it.summary()),
                    it.events(),
                    it.first(),
                    it.last(),
                    it.since(),
                    call.shown(it.error())))
        .toList();
  }

  private static Object find(Call call) {
    List<FailedEvent> found = call.admin().find(failures(call), call.limit());
    return Summaries.page(found.stream().map(FailedEvent::event).toList(), call.limit());
  }

  private static Failures failures(Call call) {
    boolean dead =
        call.fields()
            .either("state", "dead", "retrying")
            .orElseThrow(() -> new Problem(400, "'state' is missing. Give dead or retrying."));
    Failures all = dead ? Failures.dead(call.consumer()) : Failures.retrying(call.consumer());
    return call.fields().text("cause").map(all::cause).orElse(all).upTo(call.upTo());
  }

  private static Object one(boolean done) {
    if (!done) {
      throw new Problem(404, "The consumer has no failed event at this position, or not any more.");
    }
    return count(1);
  }

  static Object count(long events) {
    return Map.of("events", events);
  }
}

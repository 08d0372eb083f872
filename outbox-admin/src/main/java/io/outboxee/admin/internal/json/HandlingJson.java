package io.outboxee.admin.internal.json;

import io.outboxee.EventReport;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Where an event stands with one consumer. */
public record HandlingJson(
    String consumer,
    StateJson state,
    int attempts,
    String error,
    @Nullable Instant dueAt,
    @Nullable Long heldBy,
    long waiting,
    List<EventJson> behind) {

  static HandlingJson of(EventReport.Handling handling, UnaryOperator<String> shown) {
    return new HandlingJson(
        handling.consumer(),
        StateJson.of(handling.state()),
        handling.attempts(),
        shown.apply(handling.error()),
        handling.dueAt(),
        handling.heldBy().isPresent() ? handling.heldBy().getAsLong() : null,
        handling.waiting(),
        EventJson.of(handling.behind()));
  }
}

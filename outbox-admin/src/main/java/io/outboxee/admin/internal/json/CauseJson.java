package io.outboxee.admin.internal.json;

import io.outboxee.FailureCause;
import java.time.Instant;
import java.util.function.UnaryOperator;

/** A consumer's failed events whose errors are alike. */
public record CauseJson(
    String consumer,
    StateJson state,
    boolean dead,
    String id,
    String summary,
    long events,
    long first,
    long last,
    Instant since,
    String error)
    implements Body {

  /** Copies a cause, with as much of its errors as {@code shown} leaves. */
  public static CauseJson of(FailureCause cause, UnaryOperator<String> shown) {
    return new CauseJson(
        cause.consumer(),
        StateJson.of(cause.state()),
        cause.dead(),
        cause.id(),
        shown.apply(cause.summary()),
        cause.events(),
        cause.first(),
        cause.last(),
        cause.since(),
        shown.apply(cause.error()));
  }
}

package io.outboxee.admin.internal.json;

import io.outboxee.EventSummary;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An event without its payload and headers. */
public record EventJson(
    long position,
    String id,
    String type,
    String topic,
    @Nullable String key,
    Instant publishedAt,
    @Nullable Instant dueAt,
    boolean erased) {

  static EventJson of(EventSummary event) {
    return new EventJson(
        event.position(),
        event.id(),
        event.type(),
        event.topic(),
        event.key(),
        event.publishedAt(),
        event.dueAt(),
        event.erased());
  }

  static List<EventJson> of(List<EventSummary> events) {
    return events.stream().map(EventJson::of).toList();
  }
}

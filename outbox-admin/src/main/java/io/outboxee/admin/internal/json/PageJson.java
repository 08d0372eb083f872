package io.outboxee.admin.internal.json;

import io.outboxee.EventPage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One page of events, newest first. */
public record PageJson(List<EventJson> events, List<EventJson> delayed, @Nullable Long next)
    implements Body {

  public static PageJson of(EventPage page) {
    return new PageJson(
        EventJson.of(page.events()),
        EventJson.of(page.delayed()),
        page.next().isPresent() ? page.next().getAsLong() : null);
  }
}

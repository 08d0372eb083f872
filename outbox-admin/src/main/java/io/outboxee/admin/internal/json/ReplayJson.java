package io.outboxee.admin.internal.json;

import io.outboxee.Replay;

/** What a replay repeats. */
public record ReplayJson(long from, long events, boolean purged) implements Body {

  public static ReplayJson of(Replay replay) {
    return new ReplayJson(replay.from(), replay.events(), replay.purged());
  }
}

package io.outboxee.admin.internal.json;

import io.outboxee.LogStatus;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that the console shows on its first page.
 *
 * @param schemas whether the application has a schema registry
 * @param streams null if the application has no streams
 */
public record OverviewJson(
    User user, Log log, List<ConsumerJson> consumers, boolean schemas, @Nullable Streams streams)
    implements Body {

  /** Who asked. */
  public record User(String name, boolean operator) {}

  /** The ends of the log. */
  public record Log(long published, long retained) {

    public static Log of(LogStatus log) {
      return new Log(log.published(), log.retained());
    }
  }

  /** The streams of the node that answers. */
  public record Streams(Map<String, Integer> subscribers, long dropped) {}
}

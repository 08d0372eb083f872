package io.outboxee.relay.internal.inbound;

import io.outboxee.relay.Options;
import java.util.Map;
import java.util.TreeMap;

/** The way back from a broker's destinations to topics. */
public final class Topics {

  private Topics() {}

  /** Each destination with its topic, which is empty if the messages there must name theirs. */
  public static Map<String, String> byDestination(Options options) {
    boolean shared = options.text("destination").isPresent();
    Map<String, String> topics = new TreeMap<>();
    options
        .destinations()
        .forEach((topic, destination) -> topics.put(destination, shared ? "" : topic));
    return topics;
  }
}

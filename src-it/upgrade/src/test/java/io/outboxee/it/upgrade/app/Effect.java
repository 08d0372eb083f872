package io.outboxee.it.upgrade.app;

import java.util.Map;

/**
 * A row that the application has committed: for a call of a consumer, or beside an event that it
 * published.
 *
 * @param writer the consumer, or {@link #PUBLISHER}
 * @param node the name of the deployment
 * @param attempt the attempt of the call, or 0
 */
public record Effect(String writer, String node, int attempt, Content content) {
  /** Stands for the business transaction. */
  public static final String PUBLISHER = "publisher";

  /** All that must reach a consumer as it was published. */
  public record Content(
      long number,
      String id,
      String type,
      String topic,
      String key,
      Map<String, String> headers,
      String event) {}
}

package io.outboxee.spi;

import java.util.Map;

/** The streams of this node, for the console. A bean where streams are deployed. */
public interface StreamStatus {

  /** How many subscribers each topic has, if it has any. */
  Map<String, Integer> subscribers();

  /** How many notices were dropped because a subscriber's buffer was full. */
  long dropped();
}

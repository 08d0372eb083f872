package io.outboxee.spi;

import java.util.Set;
import java.util.function.IntSupplier;
import java.util.function.ToIntFunction;

/** Hears what streams do, for metrics and traces. A bean. Safe on any thread. */
public interface StreamMonitor {

  /** Hears nothing. */
  StreamMonitor NONE = new StreamMonitor() {};

  /** Tells it, before anything else, where to read this node's counts. */
  default void watch(IntSupplier connections, ToIntFunction<String> subscribersOfTopic) {}

  /** Names a topic of the application, never one that a client made up, so it may be a tag. */
  default void knownTopic(String topic) {}

  /** Called in the request that asks for a stream. Run the result once that is open. */
  default Runnable subscribing(Set<String> topics, boolean resumes) {
    return () -> {};
  }

  /** Notices were dropped from full buffers. */
  default void dropped(long count) {}

  /** A stream could not resume. */
  default void reset() {}
}

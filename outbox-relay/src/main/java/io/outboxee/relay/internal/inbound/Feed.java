package io.outboxee.relay.internal.inbound;

import io.outboxee.relay.Target;
import java.time.Duration;
import java.util.List;

/** A connection to a broker, for one thread. What it has not acknowledged comes again. */
public interface Feed extends AutoCloseable {

  /** How long {@link #poll} waits for a first message. */
  Duration WAIT = Duration.ofMillis(200);

  /** The next messages, in order, or none. */
  List<Incoming> poll() throws Exception;

  /** Tells the broker that all polled messages are stored. */
  void acknowledge() throws Exception;

  /** Makes the feeds of one inbound route. */
  @FunctionalInterface
  interface Source {

    /** Connects. Of a message with more bytes than the limit, a feed may read only the start. */
    Feed open(int limit) throws Exception;

    /** Like {@link Target#start}. */
    default void start() {}
  }
}

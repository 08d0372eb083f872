package io.outboxee.relay;

import java.util.List;

/** Where one relay sends its events. Several threads call {@link #send} at once. */
public interface Target extends AutoCloseable {

  /**
   * Sends messages, and returns only when the receiver has acknowledged all of them. No two have
   * the same key, so they may go in any order. After an exception all are sent again. Its text is
   * logged and stored, so it must hold no secret.
   */
  void send(List<Message> messages) throws Exception;

  /** Whether {@link #send} may get more than one message. */
  default boolean takesBatches() {
    return true;
  }

  /**
   * Called once, when the application has started. What it throws fails the deployment, so it
   * should not need the receiver to be up.
   */
  default void start() {}

  /** Called when the application stops. */
  @Override
  default void close() {}
}

package io.outboxee.internal.consumer;

import org.jspecify.annotations.Nullable;

/** This node cannot turn an event into an object. The message names the remedy, never a value. */
public final class UnreadableEvent extends RuntimeException {

  private static final long serialVersionUID = 1L;

  private final boolean otherVersion;

  /**
   * Says why.
   *
   * @param otherVersion whether another version of the application may read it: the class is
   *     unknown here or its fingerprint differs. Then no attempt is spent.
   */
  public UnreadableEvent(String message, boolean otherVersion, @Nullable Throwable cause) {
    super(message, cause);
    this.otherVersion = otherVersion;
  }

  /** Whether another version of the application may read the event. */
  public boolean otherVersion() {
    return otherVersion;
  }
}

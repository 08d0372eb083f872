package io.outboxee.relay.internal.inbound;

/** Says why a message is not accepted, and quotes none of its payload. */
public final class Refusal extends Exception {
  private static final long serialVersionUID = 1L;

  /** The reason names the remedy too. */
  public Refusal(String reason) {
    super(reason);
  }
}

package io.outboxee;

/** The database knows no consumer of that name. */
public final class UnknownConsumer extends IllegalArgumentException {

  private static final long serialVersionUID = 1L;

  /** Says which name, and which there are. */
  public UnknownConsumer(String message) {
    super(message);
  }
}

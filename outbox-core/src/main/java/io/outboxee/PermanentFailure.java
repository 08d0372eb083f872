package io.outboxee;

/** Anywhere in the cause chain of a consumer's failure, makes the event dead without retries. */
public class PermanentFailure extends RuntimeException {

  private static final long serialVersionUID = 1L;

  /** Says why no retry can help. */
  public PermanentFailure(String message) {
    super(message);
  }

  /** Says why no retry can help, and keeps the cause. */
  public PermanentFailure(String message, Throwable cause) {
    super(message, cause);
  }
}

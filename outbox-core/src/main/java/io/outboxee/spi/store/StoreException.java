package io.outboxee.spi.store;

import org.jspecify.annotations.Nullable;

/** The database failed or could not be reached. Trying again may help. */
public class StoreException extends RuntimeException {

  private static final long serialVersionUID = 1L;

  /** Says what failed. */
  public StoreException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}

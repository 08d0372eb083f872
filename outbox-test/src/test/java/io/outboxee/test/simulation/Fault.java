package io.outboxee.test.simulation;

import io.outboxee.spi.StoreException;

/** A failure that the simulation causes. There are too many for each to have a stack trace. */
final class Fault extends StoreException {

  private static final long serialVersionUID = 1L;

  Fault(String message) {
    super(message, null);
  }

  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }
}

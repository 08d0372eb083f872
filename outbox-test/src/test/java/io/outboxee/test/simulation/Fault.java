package io.outboxee.test.simulation;

import io.outboxee.spi.store.StoreException;

/** A failure that the simulation causes. There are too many for each to have a stack trace. */
public final class Fault extends StoreException {

  private static final long serialVersionUID = 1L;

  public Fault(String message) {
    super(message, null);
  }

  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }
}

package io.outboxee.internal.engine;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;

/** Logs the start and the end of a run of failures, and none of those between. For one thread. */
final class Outage {

  private static final Logger LOG = System.getLogger(Outage.class.getName());

  private final String job;
  private boolean ongoing;
  private Class<?> kind = Void.class;

  Outage(String job) {
    this.job = job;
  }

  void failed(RuntimeException cause) {
    if (!ongoing || cause.getClass() != kind) {
      LOG.log(
          Level.WARNING,
          "The outbox cannot " + job + ", and keeps trying: " + cause.getMessage(),
          cause);
    }
    ongoing = true;
    kind = cause.getClass();
  }

  void over() {
    if (ongoing) {
      LOG.log(Level.INFO, "The outbox can " + job + " again");
    }
    ongoing = false;
  }
}

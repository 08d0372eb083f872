package io.outboxee.internal.engine.loop;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import org.jspecify.annotations.Nullable;

/** Logs the start and the end of a run of failures, and none of those between. For one thread. */
public final class Outage {

  private static final Logger LOG = System.getLogger(Outage.class.getName());

  /** A run has ended only after this long without a failure. */
  private static final long QUIET_MILLIS = 3000;

  private final String job;
  private @Nullable Class<?> kind;
  private long failedAt;

  /** Takes what cannot be done, such as "renew its lease". */
  public Outage(String job) {
    this.job = job;
  }

  /** Notes a failure. */
  public void failed(RuntimeException cause, long now) {
    if (cause.getClass() != kind) {
      LOG.log(
          Level.WARNING,
          "The outbox cannot " + job + ", and keeps trying: " + cause.getMessage(),
          cause);
    }
    kind = cause.getClass();
    failedAt = now;
  }

  /** Notes a success. */
  public void over(long now) {
    if (kind != null && now - failedAt >= QUIET_MILLIS) {
      LOG.log(Level.INFO, "The outbox can " + job + " again");
      kind = null;
    }
  }
}

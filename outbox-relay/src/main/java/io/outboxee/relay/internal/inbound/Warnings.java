package io.outboxee.relay.internal.inbound;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Logs at most one warning a minute, since a failure repeats and a sender can repeat a mistake. */
public final class Warnings {

  private static final Logger LOG = System.getLogger(Warnings.class.getName());
  private static final long QUIET_NANOS = TimeUnit.MINUTES.toNanos(1);

  private long quietUntil = System.nanoTime();

  /** Logs it, at a lower level if another came shortly before. */
  public synchronized void warn(String text, @Nullable Throwable cause) {
    boolean due = System.nanoTime() - quietUntil >= 0;
    if (due) {
      quietUntil = System.nanoTime() + QUIET_NANOS;
    }
    LOG.log(due ? Level.WARNING : Level.DEBUG, text, cause);
  }
}

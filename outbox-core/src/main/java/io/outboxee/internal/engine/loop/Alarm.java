package io.outboxee.internal.engine.loop;

/** When a loop wants to run next: the earliest time that any of its parts asked for. */
public final class Alarm {

  /** A time that never comes. */
  public static final long NEVER = Long.MAX_VALUE;

  private long time = NEVER;

  /** Asks for a run at this time or earlier. */
  public void at(long wanted) {
    time = Math.min(time, wanted);
  }

  /** How long the loop may pause. */
  public long millisFrom(long now) {
    return Math.max(0, time - now);
  }
}

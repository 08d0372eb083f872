package io.outboxee.internal.engine;

/** When a loop wants to run next: the earliest time that any of its parts asked for. */
final class Alarm {

  static final long NEVER = Long.MAX_VALUE;

  private long time = NEVER;

  void at(long wanted) {
    time = Math.min(time, wanted);
  }

  long millisFrom(long now) {
    return Math.max(0, time - now);
  }
}

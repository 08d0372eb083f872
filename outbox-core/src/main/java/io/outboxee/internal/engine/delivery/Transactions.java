package io.outboxee.internal.engine.delivery;

import io.outboxee.internal.engine.loop.Alarm;
import java.util.HashSet;
import java.util.Set;

/**
 * Counts the transactions of a node's consumers, and finds how many the pool can spare.
 *
 * <p>No pool says how large it is. But if a consumer waits for a connection, so do the
 * application's requests. The limit then falls to half of what consumers hold. After a pause it
 * tries one more than they held, and if no call waits then, it returns to {@code
 * outbox.max-transactions}.
 */
final class Transactions {

  private static final long FIRST_PAUSE = 5000;
  private static final long LONGEST_PAUSE = 60_000;

  private final int configured;
  private final Set<Window> users = new HashSet<>();
  private int open;
  private int limit;
  private int heldWhenShort;
  private long pause = FIRST_PAUSE;
  private long reviewAt = Alarm.NEVER;

  Transactions(int configured) {
    this.configured = configured;
    this.limit = configured;
  }

  void add(Window window) {
    if (window.mayTransact) {
      users.add(window);
    }
  }

  void remove(Window window) {
    users.remove(window);
  }

  /** The consumers that may have transactions. */
  Set<Window> users() {
    return users;
  }

  int open() {
    return open;
  }

  /** It leaves two for several consumers, so that one that hangs cannot shut the others out. */
  int limit() {
    return Math.min(configured, Math.max(limit, Math.min(2, users.size())));
  }

  void count(int delta) {
    open += delta;
  }

  /** A call is waiting for the pool, while this many others hold a connection. */
  void poolIsShort(int held, long now) {
    heldWhenShort = held;
    limit = held / 2;
    reviewAt = now + pause;
  }

  /** No call is waiting for the pool. */
  void poolSuffices(long now) {
    if (now < reviewAt) {
      return;
    }
    if (limit <= heldWhenShort) {
      limit = heldWhenShort + 1;
      reviewAt = now + FIRST_PAUSE;
      pause = Math.min(LONGEST_PAUSE, 2 * pause);
    } else {
      limit = configured;
      reviewAt = Alarm.NEVER;
      pause = FIRST_PAUSE;
    }
  }
}

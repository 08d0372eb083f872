package io.outboxee.internal.engine;

import java.util.HashSet;
import java.util.Set;

/**
 * Counts the running calls, and shares a node's transactions among its consumers. Guarded by the
 * {@link Dispatcher}'s lock.
 */
final class Shares {

  private final int maxTransactions;
  private final Set<Window> transactional = new HashSet<>();
  private int transactions;

  Shares(int maxTransactions) {
    this.maxTransactions = maxTransactions;
  }

  void add(Window window) {
    if (window.mayTransact) {
      transactional.add(window);
    }
  }

  void forget(Window window) {
    transactional.remove(window);
  }

  /**
   * Busy consumers get equal shares. None takes the last transaction as its second if there are
   * others, so that one that hangs cannot shut them out.
   */
  boolean mayTransact(Window window) {
    if (window.transactions == 0 || transactional.size() == 1) {
      return transactions < maxTransactions;
    }
    long busy = transactional.stream().filter(Window::wantsTransactions).count();
    return transactions < maxTransactions - 1 && window.transactions * busy < maxTransactions;
  }

  /** Counts a call in with 1, and out with -1. */
  void count(Call call, int delta) {
    call.window.running += delta;
    if (call.route.transactional()) {
      call.window.transactions += delta;
      transactions += delta;
    }
  }
}

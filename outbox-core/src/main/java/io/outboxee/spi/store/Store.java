package io.outboxee.spi.store;

import io.outboxee.spi.Staged;

/** Where events are kept. Safe on any thread. */
public interface Store {

  /**
   * Adds an event to the caller's transaction.
   *
   * @param afterCommit run once if the transaction commits
   * @throws IllegalStateException if no transaction is active
   */
  void stage(Staged event, Runnable afterCommit);

  /**
   * Writes what the caller's transaction has staged, and from now on each event as it is staged.
   *
   * @throws IllegalStateException if no transaction is active
   */
  void flush();

  /** Runs work in a new transaction, which commits unless the work throws. */
  void transact(Work work) throws Exception;

  /** A session for one thread. It connects when first used, and again after an error. */
  Session session();

  /** The same for the work of operators. */
  OperatorSession operatorSession();

  /** What a consumer does in its transaction. */
  @FunctionalInterface
  interface Work {
    /** Does it. */
    void run(Receipts receipts) throws Exception;
  }
}

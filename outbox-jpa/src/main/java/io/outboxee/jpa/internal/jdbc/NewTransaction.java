package io.outboxee.jpa.internal.jdbc;

import java.util.concurrent.Callable;

/** Runs work in a JTA transaction of its own. */
@FunctionalInterface
public interface NewTransaction {

  /** Commits if the work returns, and rolls back if it throws anything. */
  void run(Callable<?> work) throws Exception;
}

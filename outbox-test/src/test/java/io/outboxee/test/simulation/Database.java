package io.outboxee.test.simulation;

import io.outboxee.contract.StoreFixture.Transaction;
import io.outboxee.spi.store.Store;
import java.util.Set;
import java.util.concurrent.Callable;

/**
 * The one database of a simulation, on the simulation's clock. All nodes use it from one thread.
 */
interface Database extends AutoCloseable {

  Store store();

  /** Begins a business transaction, which stays open beside any others. */
  Transaction begin();

  /** The transaction that the caller runs in. */
  Transaction current();

  /** Runs work that has no part in the transaction of a step that stands still. */
  <T> T outsideTransaction(Callable<T> work) throws Exception;

  /** The ids of the nodes that have joined, and have neither left nor been evicted. */
  Set<Long> nodes();

  @Override
  void close();
}

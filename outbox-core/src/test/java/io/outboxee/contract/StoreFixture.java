package io.outboxee.contract;

import io.outboxee.spi.store.Store;
import java.time.Duration;

/** What a store supplies to run the contract: an empty store, and transactions to publish in. */
public interface StoreFixture extends AutoCloseable {

  Store store();

  /** Begins a business transaction, which stays open beside any others. */
  Transaction begin();

  /** Has the delayed events fall due this much sooner, as if that time had passed. */
  void hastenDelayedEvents(Duration time);

  @Override
  void close();

  /** A business transaction. */
  interface Transaction {

    /** Runs work as a part of it. */
    void run(Runnable work);

    /** Writes what is buffered, as the start of a commit does. */
    void flush();

    void commit();

    void rollback();
  }
}

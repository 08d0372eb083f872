package io.outboxee.it.bench.app;

import java.util.List;

/** A contestant: it takes events in the business transaction and brings them to consumers. */
interface Carrier {

  /** Starts the work's consumers. */
  default void start(Work work) {}

  Publisher publisher(Work work);

  /**
   * Says that events have committed, for a contestant that would otherwise wait for its next poll.
   */
  default void wake() {}

  /** Stops the work's consumers, and all that it does in the background for them. */
  default void stop(Work work) {}

  /** Hands over the events of one transaction, inside it. */
  interface Publisher {
    void publish(List<Sale> sales);
  }
}

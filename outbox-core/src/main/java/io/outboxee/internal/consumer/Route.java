package io.outboxee.internal.consumer;

import io.outboxee.spi.StoredEvent;
import java.util.List;

/**
 * The code of one consumer for some events. Events may share a batch only if they have the same
 * route object.
 */
public interface Route {

  /** Whether the call runs in a transaction that the engine begins, with a receipt. */
  boolean transactional();

  /** Whether a call may have more than one event. It runs none of the application's code. */
  boolean takesBatches();

  /** Whether two events may be in one batch. It is asked on a worker, with no lock held. */
  boolean mayShareCall(StoredEvent first, StoredEvent other);

  /** Sets the thread up for a call, outside its transaction. Closing the result undoes that. */
  AutoCloseable enter(StoredEvent first) throws Exception;

  /**
   * Reads the events and calls the consumer.
   *
   * @throws UnreadableEvent if a payload could not be read, before the consumer was called
   */
  void call(List<Attempt> attempts) throws Exception;
}

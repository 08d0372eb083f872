package io.outboxee;

import java.util.List;

/**
 * Events delivered in one call, in order per key. Observe {@code Batch<T>} in place of {@code T}. A
 * batch that fails is retried one event at a time.
 */
public interface Batch<T> extends List<T> {

  /** The delivery of the event at this index. */
  Delivery delivery(int index);
}

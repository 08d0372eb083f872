package io.outboxee.internal.event;

import io.outboxee.Batch;
import io.outboxee.Delivery;
import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;

/** The events of one call, which the consumer cannot change. */
final class EventBatch extends AbstractList<Object> implements Batch<Object>, RandomAccess {

  private final List<Object> events;
  private final List<? extends Delivery> deliveries;

  EventBatch(List<Object> events, List<? extends Delivery> deliveries) {
    this.events = events;
    this.deliveries = deliveries;
  }

  @Override
  public Object get(int index) {
    return events.get(index);
  }

  @Override
  public int size() {
    return events.size();
  }

  @Override
  public Delivery delivery(int index) {
    return deliveries.get(index);
  }
}

package io.outboxee;

/** Adds and removes consumers at run time. Inject it. */
public interface Subscriptions {

  /**
   * Starts a consumer on this node. It gets every event committed after this returns. Nodes that
   * subscribe under one name share its events, unless it is {@link Subscription#local}.
   *
   * @throws IllegalArgumentException if this node already has a consumer of that name
   */
  <T> void subscribe(Subscription<T> subscription, Handler<T> handler);

  /** Like {@link #subscribe}, for a consumer that takes events in batches. */
  <T> void subscribeToBatches(Subscription<T> subscription, BatchHandler<T> handler);

  /**
   * Stops a subscription on this node; calls that are running finish. A shared one keeps its
   * backlog until it is subscribed again or {@link OutboxAdmin#remove} removes it.
   *
   * @return false if this node has no such subscription; a {@link Durable} consumer or a relay is
   *     none
   */
  boolean unsubscribe(String name);

  /** Consumes one event. An exception is a failed attempt. */
  @FunctionalInterface
  interface Handler<T> {
    /** Consumes the event. */
    void handle(T event, Delivery delivery) throws Exception;
  }

  /** Consumes a batch. An exception has its events retried one at a time. */
  @FunctionalInterface
  interface BatchHandler<T> {
    /** Consumes the events. */
    void handle(Batch<T> events) throws Exception;
  }
}

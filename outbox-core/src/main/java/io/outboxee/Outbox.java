package io.outboxee;

/** Publishes events that commit or roll back with the caller's JTA transaction. Inject it. */
public interface Outbox {

  /**
   * Stores an event in the caller's transaction. No observer is called before the commit.
   *
   * @param event an object that can be written as JSON and read back, or an {@link Envelope} around
   *     one
   * @return the event's id
   * @throws IllegalStateException if no transaction is active
   * @throws IllegalArgumentException if the event is refused; the message says why
   */
  String publish(Object event);

  /**
   * Writes the events of the caller's transaction now, and its later ones as they are published.
   * Call it before the first SQL savepoint: a rollback to a savepoint then takes back exactly the
   * events that were published since. Otherwise events are written just before the commit.
   *
   * @throws IllegalStateException if no transaction is active
   */
  default void flush() {}
}

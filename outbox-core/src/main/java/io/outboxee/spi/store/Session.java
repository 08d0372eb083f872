package io.outboxee.spi.store;

/**
 * The library's own connection, outside any caller's transaction. Each call is atomic, and throws
 * {@link StoreException} if the database fails, in which case it may or may not have taken effect.
 */
public interface Session extends AutoCloseable {

  /**
   * Checks the schema, and first brings it up to date if asked to.
   *
   * @throws IllegalStateException with the remedy, if this code must not use it
   */
  void prepare(boolean migrate);

  /** The staged events and the log. */
  LogStore log();

  /** The consumers and the nodes that have them. */
  ConsumerStore consumers();

  /** How far each consumer is. */
  CursorStore cursors();

  /** The events that consumers have set aside. */
  ParkedStore parked();

  /** The JSON Schemas of events. */
  SchemaStore schemas();

  /** Whether {@link #awaitSignal} works here. If not, nodes poll more often. */
  boolean hasSignals();

  /** Waits at most this long, and tells whether another node has changed the head. */
  boolean awaitSignal(long millis);

  /** Whether a call has failed since the last {@link #close}. */
  boolean hasFailed();

  /** Gives its connection back. A later call takes another. */
  @Override
  void close();
}

package io.outboxee.spi;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * The log as this node sees it, for streams. A bean. Reads queue for the engine's own connection,
 * so any number of readers takes nothing from the application's pool. Futures complete on the
 * engine's thread, which must not be kept waiting, and fail while the database is away.
 */
public interface EventLog {

  /** The end of the log now. Every event up to it has committed. */
  CompletableFuture<Mark> head();

  /**
   * A point up to which a consumer has finished every event, dead ones and those behind them aside.
   * Fails with an {@link IllegalArgumentException} for an unknown consumer.
   */
  CompletableFuture<Mark> finishedBy(String consumer);

  /**
   * The next events after a point, of all topics: up to a thousand or about a megabyte, and none at
   * the end of the log. Recent ones come from memory.
   *
   * @return empty if the point is purged, in the future or from before a restore
   */
  CompletableFuture<Optional<List<Logged>>> after(Mark mark);

  /**
   * Adds an event of the library's own to the caller's transaction. No propagator or validator sees
   * it, and no metric counts it as published.
   */
  void stage(StoredEvent event);

  /** Has the listener follow the log from its end, beginning with a call of {@code moved}. */
  void follow(Listener listener);

  /** Ends the calls to a listener. */
  void unfollow(Listener listener);

  /** Follows the log. Called on the engine's thread, one call at a time; it must not block. */
  interface Listener {

    /**
     * The listener now stands at this point: at first, and whenever the log turns out not to go on
     * from the last point, as after a restore. It is also called after an erasure, with the last
     * point: the listener must drop the events that it holds, and read them again.
     */
    void moved(Mark mark);

    /** The next events, with no gap since the last call. */
    void appended(List<Logged> events);
  }
}

package io.outboxee;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * An event in full, and what became of it.
 *
 * @param event what identifies it
 * @param headers its headers
 * @param json its payload; empty once it is erased
 * @param consumers each consumer that takes it, by name
 */
public record EventReport(
    EventSummary event, Map<String, String> headers, String json, List<Handling> consumers) {

  /**
   * Where an event stands with one consumer.
   *
   * @param consumer the consumer's name
   * @param state how far it has come
   * @param attempts how many attempts an unfinished event has used
   * @param error the last error with its stack trace, or empty
   * @param dueAt when it is tried next, if that is settled
   * @param heldBy the position of the event with its key that it waits for
   * @param waiting how many parked events wait behind it
   * @param behind the first 20 of those, in their order
   */
  public record Handling(
      String consumer,
      State state,
      int attempts,
      String error,
      @Nullable Instant dueAt,
      OptionalLong heldBy,
      long waiting,
      List<EventSummary> behind) {}

  /** How far an event has come with a consumer. */
  public enum State {
    /** The consumer's saved cursor has not reached it. */
    PENDING,
    /** It is parked, and has not been tried. */
    WAITING,
    /** It has failed, and will be tried again. */
    RETRYING,
    /** It has used up its attempts. */
    DEAD,
    /** It was delivered or discarded, or it is older than the consumer. */
    FINISHED
  }
}

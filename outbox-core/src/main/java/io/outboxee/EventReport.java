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
   * @param attempts how many attempts an unfinished event has used, without one that is running
   * @param error the last error of a retrying or dead event with its stack trace, and otherwise
   *     empty
   * @param dueAt when a retrying event is tried next, and otherwise null
   * @param heldBy for a held event, the position of the first unfinished event with its key
   * @param waiting how many events are held behind it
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

  /**
   * How far an event has come with one consumer. The REST API, the metrics and the console use the
   * same words.
   *
   * <pre>
   * PENDING ──▶ RUNNING ──▶ FINISHED
   *    │         ▲ │  ▲
   *    ▼         │ ▼  │
   *   HELD ──────┘ RETRYING ──▶ DEAD
   * </pre>
   *
   * <p>An event is dead as soon as its last attempt has failed. An operator's {@link
   * OutboxAdmin#retry retry} makes it {@code RETRYING} again. A {@link OutboxAdmin#discard discard}
   * gives a dead or retrying event up. No record is kept of that, so a discarded event is reported
   * as {@code FINISHED}.
   */
  public enum State {
    /** It waits for its turn. An event in a short call is still reported as pending. */
    PENDING,
    /**
     * It is in a call that has lasted for some seconds, which is no failure. If the node dies in
     * that call, the event keeps this state until another node has tried it.
     */
    RUNNING,
    /** It has not been tried, and waits behind an unfinished event with its key. */
    HELD,
    /** It has failed, and will be tried again. It is reported so during its next call too. */
    RETRYING,
    /** It has used up its attempts, and holds its key back until an operator acts. */
    DEAD,
    /** It was delivered or discarded, or it is older than the consumer. */
    FINISHED
  }
}

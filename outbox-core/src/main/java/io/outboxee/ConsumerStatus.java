package io.outboxee;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The status of a consumer, as its owners last saved it: at most about a second ago. Each
 * unfinished event is counted once, under its {@link EventReport.State}. Only {@code retrying} and
 * {@code dead} are failures.
 *
 * @param name the consumer's name
 * @param deployed whether a live node has it; if not, its backlog is kept
 * @param paused whether an operator paused it
 * @param pending how many events wait for their turn; an estimate if it is over 20,000 positions
 *     behind
 * @param running how many are in a call that has lasted for some seconds
 * @param held how many wait behind an unfinished event with their key; an estimate beyond 20,000
 * @param retrying how many have failed and will be tried again
 * @param dead how many have used up their attempts
 * @param delivered how many it has finished, on all nodes together and with repeats
 * @param oldestAge the age of the oldest unfinished event that is not dead, or zero
 * @param lastActivity when it last finished or failed an event, or null if never
 * @param owners the nodes that hold its partitions
 */
public record ConsumerStatus(
    String name,
    boolean deployed,
    boolean paused,
    long pending,
    long running,
    long held,
    long retrying,
    long dead,
    long delivered,
    Duration oldestAge,
    @Nullable Instant lastActivity,
    List<String> owners) {

  /**
   * The running, held and retrying events together. With the pending and the dead ones, they are
   * the whole backlog.
   */
  public long parked() {
    return running + held + retrying;
  }
}

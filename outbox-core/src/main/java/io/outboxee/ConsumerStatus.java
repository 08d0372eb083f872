package io.outboxee;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state of a consumer, as its owners last saved it: at most about a second ago.
 *
 * @param name the consumer's name
 * @param deployed whether a live node has it; if not, its backlog is kept
 * @param paused whether an operator paused it
 * @param pending how many events wait in the log; an estimate if it is over 20,000 positions behind
 * @param parked how many events wait for a retry, or behind a failed event with their key
 * @param dead how many events have used up their attempts
 * @param delivered how many it has finished, on all nodes together and with repeats
 * @param oldestAge the age of the oldest pending or parked event, or zero
 * @param lastActivity when it last finished or failed an event, or null if never
 * @param owners the nodes that hold its partitions
 */
public record ConsumerStatus(
    String name,
    boolean deployed,
    boolean paused,
    long pending,
    long parked,
    long dead,
    long delivered,
    Duration oldestAge,
    @Nullable Instant lastActivity,
    List<String> owners) {}

package io.outboxee.it.bench.app;

import java.util.BitSet;
import java.util.List;
import java.util.Map;

/**
 * What one node's consumers got of a run.
 *
 * @param numbers for each consumer, the numbers of its events as the words of a {@link BitSet}
 * @param calls how many events the consumers finished, repeats included
 * @param firstAt in epoch milliseconds, like {@code lastAt}
 * @param delays from begin to consumer, in nanoseconds, for the run's first events
 */
public record Arrived(
    Map<String, long[]> numbers, long calls, long firstAt, long lastAt, List<Long> delays) {}

package io.outboxee.it.bench;

import io.outboxee.it.bench.app.Arrived;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What all nodes got of one run. */
record Ledger(List<Arrived> nodes) {

  /** Throws unless each of the events arrived exactly once at each of so many consumers. */
  void check(int events, int consumersOfEach) {
    Map<String, BitSet> byConsumer = new HashMap<>();
    for (Arrived node : nodes) {
      node.numbers()
          .forEach(
              (consumer, words) ->
                  byConsumer
                      .computeIfAbsent(consumer, unused -> new BitSet())
                      .or(BitSet.valueOf(words)));
    }
    var all = new BitSet();
    byConsumer.values().forEach(all::or);
    long owed = (long) events * consumersOfEach;
    long distinct = byConsumer.values().stream().mapToLong(BitSet::cardinality).sum();
    long calls = nodes.stream().mapToLong(Arrived::calls).sum();
    if (all.cardinality() != events
        || all.length() != events
        || distinct != owed
        || calls != owed) {
      throw new IllegalStateException(
          "%d events were owed in %d calls, but %d events up to number %d came in %d calls, %d of them repeats"
              .formatted(
                  events, owed, all.cardinality(), all.length() - 1, calls, calls - distinct));
    }
  }

  long firstAt() {
    return busyNodes().mapToLong(Arrived::firstAt).min().orElseThrow();
  }

  long lastAt() {
    return busyNodes().mapToLong(Arrived::lastAt).max().orElseThrow();
  }

  double medianDelayMillis() {
    return Figure.median(nodes.stream().flatMap(node -> node.delays().stream()).toList()) / 1e6;
  }

  private Stream<Arrived> busyNodes() {
    return nodes.stream().filter(node -> node.calls() > 0);
  }
}

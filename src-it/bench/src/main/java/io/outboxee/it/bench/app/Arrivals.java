package io.outboxee.it.bench.app;

import jakarta.enterprise.context.ApplicationScoped;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Notes every event that a consumer finishes. Any thread may call it. */
@ApplicationScoped
public class Arrivals {

  private static final int DELAYS_KEPT = 2000;

  private final Map<Integer, Tally> runs = new ConcurrentHashMap<>();

  public void note(String consumer, Sale sale) {
    tally(sale.run()).note(consumer, sale);
  }

  public long calls(int run) {
    return tally(run).calls();
  }

  /** Returns what has arrived of a run, and forgets it. */
  public Arrived take(int run) {
    Arrived arrived = tally(run).arrived();
    runs.remove(run);
    return arrived;
  }

  private Tally tally(int run) {
    return runs.computeIfAbsent(run, unused -> new Tally());
  }

  private static final class Tally {
    private final Map<String, BitSet> numbers = new HashMap<>();
    private final List<Long> delays = new ArrayList<>();
    private long calls;
    private long firstAt;
    private long lastAt;

    synchronized void note(String consumer, Sale sale) {
      if (calls < DELAYS_KEPT) {
        delays.add(System.nanoTime() - sale.begunAt());
      }
      numbers.computeIfAbsent(consumer, unused -> new BitSet()).set(sale.number());
      lastAt = System.currentTimeMillis();
      if (calls++ == 0) {
        firstAt = lastAt;
      }
    }

    synchronized long calls() {
      return calls;
    }

    synchronized Arrived arrived() {
      Map<String, long[]> words = new HashMap<>();
      numbers.forEach((consumer, bits) -> words.put(consumer, bits.toLongArray()));
      return new Arrived(words, calls, firstAt, lastAt, List.copyOf(delays));
    }
  }
}

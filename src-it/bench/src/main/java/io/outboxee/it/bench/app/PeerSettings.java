package io.outboxee.it.bench.app;

/**
 * How db-scheduler runs. It uses lock-and-fetch wherever it can.
 *
 * @param lower it fetches again when fewer than this many tasks for each thread are left
 * @param upper it holds at most this many tasks for each thread
 * @param json whether payloads are JSON-B, and not its default of Java serialization
 */
public record PeerSettings(int threads, int lower, int upper, int pollMillis, boolean json) {

  /** Those of db-scheduler's own benchmark. */
  public static final PeerSettings DOCUMENTED = new PeerSettings(20, 4, 20, 100, false);

  /** The fastest that the row {@code peer-settings} has found. */
  public static final PeerSettings BEST = new PeerSettings(20, 10, 100, 100, true);

  @Override
  public String toString() {
    return "%d,%d,%d,%d,%s".formatted(threads, lower, upper, pollMillis, json ? "json" : "java");
  }
}

package io.outboxee.it.faults.app;

/**
 * A line of the journal: a consumer began, finished or failed an order.
 *
 * @param time in epoch milliseconds, on the node's clock
 */
public record Call(String consumer, long id, Phase phase, int attempt, String node, long time) {
  /** How far the call is. */
  public enum Phase {
    BEGUN,
    DONE,
    FAILED
  }

  /** Reads a line. */
  public static Call parse(String line) {
    String[] words = line.split(" ");
    return new Call(
        words[0].intern(),
        Long.parseLong(words[1]),
        Phase.valueOf(words[2]),
        Integer.parseInt(words[3]),
        words[4].intern(),
        Long.parseLong(words[5]));
  }

  String line() {
    return consumer + " " + id + " " + phase + " " + attempt + " " + node + " " + time + "\n";
  }
}

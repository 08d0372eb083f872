package io.outboxee.support.text;

import java.util.Locale;
import java.util.stream.IntStream;

/** Compares what someone typed with what they may have meant. */
public final class Spelling {

  private Spelling() {}

  /** Whether two names differ only in letter case and in a slip or two. */
  public static boolean areAlike(String typed, String meant) {
    return distance(typed.toLowerCase(Locale.ROOT), meant.toLowerCase(Locale.ROOT))
        <= Math.min(2, meant.length() / 3);
  }

  /** How many single-character edits lie between two texts. */
  public static int distance(String from, String to) {
    int[] row = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 0; j < to.length(); j++) {
        int replace = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
        diagonal = row[j + 1];
        row[j + 1] = Math.min(replace, Math.min(row[j], diagonal) + 1);
      }
    }
    return row[to.length()];
  }
}

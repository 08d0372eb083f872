package io.outboxee.support;

import io.outboxee.spi.store.LogStore;
import java.util.List;
import java.util.function.ToIntFunction;

/** Decides how many events one transaction of a store takes, so that its locks are short. */
public final class Pages {

  /**
   * The weight at which a page is full, however few events it has. It also keeps the sequencer's
   * lock short.
   */
  public static final long MAX_BYTES = 8 << 20;

  private Pages() {}

  /** The first rows: at least one, at most {@link LogStore#PAGE}, and none once they are heavy. */
  public static <T> List<T> first(List<T> rows, ToIntFunction<T> bytes) {
    return withinBytes(rows.subList(0, Math.min(rows.size(), LogStore.PAGE)), bytes);
  }

  /** The first rows, up to the one with which they weigh {@link #MAX_BYTES}. */
  public static <T> List<T> withinBytes(List<T> rows, ToIntFunction<T> bytes) {
    int count = 0;
    for (long weight = 0; count < rows.size() && weight < MAX_BYTES; count++) {
      weight += bytes.applyAsInt(rows.get(count));
    }
    return rows.subList(0, count);
  }

  /** Whether more may be left after a page was taken from the rows of a query for one page. */
  public static boolean isCutShort(List<?> found, List<?> taken) {
    return found.size() >= LogStore.PAGE || taken.size() < found.size();
  }
}

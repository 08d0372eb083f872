package io.outboxee.support;

import io.outboxee.spi.StoredEvent;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Says which errors are alike. Parked rows keep the id, so a change here splits their groups. */
public final class Causes {

  private static final String CAUSED_BY = "\nCaused by: ";
  private static final int MAX_LINE = 1000;
  private static final int MAX_SUMMARY = 200;

  /**
   * Quoted and bracketed text, and any word with a digit or an @ in it that is neither an HTTP
   * status nor an annotation that the library names.
   */
  private static final Pattern PARTICULAR =
      Pattern.compile(
          "\"[^\"]*\"|(?<!\\w)'[^']*'|\\[.*]|\\{.*}"
              + "|(?<!\\S)(?!(?<=HTTP |status |answered )\\d{3}\\b|@(?:Jsonb|Event|Durable|Transactional))(?=\\S*[\\d@])\\S+");

  private Causes() {}

  /** The root exception of a stack trace, without what differs from one event to the next. */
  public static String summary(String error) {
    int root = error.lastIndexOf(CAUSED_BY);
    int start = root < 0 ? 0 : root + CAUSED_BY.length();
    String line =
        error
            .substring(start, Math.min(error.length(), start + MAX_LINE))
            .lines()
            .findFirst()
            .orElse("");
    int message = line.contains(": ") ? line.indexOf(": ") : line.length();
    String summary =
        line.substring(0, message) + PARTICULAR.matcher(line.substring(message)).replaceAll("…");
    return summary.length() > MAX_SUMMARY ? summary.substring(0, MAX_SUMMARY - 1) + "…" : summary;
  }

  /** A number above zero that is the same for errors with the same summary. */
  public static long id(String error) {
    return StoredEvent.hash(summary(error)) >>> 1 | 1;
  }

  /** An id as operators see it. */
  public static String format(long id) {
    return HexFormat.of().toHexDigits(id);
  }

  /** The reverse of {@link #format}. */
  public static long parse(String id) {
    return HexFormat.fromHexDigitsToLong(id);
  }
}

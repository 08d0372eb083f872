package io.outboxee.sse.internal.hub;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.spi.Mark;
import java.net.URLEncoder;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a client stands, as its SSE id: {@code position-token[~notice[~producer's id]]}. Every id
 * carries the point in the log, so a notice never spoils a resume.
 *
 * @param mark the point in the log, or null if it has none yet
 * @param notice the serial number of the last notice that it got, or 0
 */
public record StreamId(@Nullable Mark mark, long notice) {

  static final StreamId NONE = new StreamId(null, 0);

  private static final int RADIX = 32;
  private static final Pattern FORM =
      Pattern.compile("(?:(\\d{1,18})-([0-9a-z]{1,13}))?(?:~([0-9a-z]{1,13})(?:~.*)?)?");

  /** Empty if the text is malformed. */
  static Optional<StreamId> parse(String text) {
    Matcher parts = FORM.matcher(text.strip());
    if (!parts.matches()) {
      return Optional.empty();
    }
    try {
      Mark mark =
          parts.group(1) == null
              ? null
              : new Mark(
                  Long.parseLong(parts.group(1)), Long.parseUnsignedLong(parts.group(2), RADIX));
      long notice = parts.group(3) == null ? 0 : Long.parseLong(parts.group(3), RADIX);
      return Optional.of(new StreamId(mark, notice));
    } catch (NumberFormatException tooLarge) {
      return Optional.empty();
    }
  }

  /** The first part of an id, which is all of it for a client that has had no notice. */
  public static String of(@Nullable Mark mark) {
    return mark == null ? "" : mark.position() + "-" + Long.toUnsignedString(mark.token(), RADIX);
  }

  static String noticePart(long notice) {
    return notice == 0 ? "" : "~" + Long.toString(notice, RADIX);
  }

  /** Percent-encoded, since the client sends it back in a header. */
  static String producerPart(@Nullable String id) {
    return id == null ? "" : "~" + URLEncoder.encode(id, UTF_8).replace("+", "%20");
  }
}

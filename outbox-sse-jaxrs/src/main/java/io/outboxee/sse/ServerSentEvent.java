package io.outboxee.sse;

import java.time.Duration;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One block of a {@code text/event-stream}, as the WHATWG HTML standard defines it. It needs
 * nothing else of the library. Each part may be null, and no text in one can forge another.
 *
 * @param name the event's type, without line breaks
 * @param data any text; a reader gets each kind of line break as a line feed, and no event if null
 * @param id the reader's new last event id, without line breaks or NUL
 * @param retry how long the reader is to wait before it reconnects
 * @param comment any text, which readers ignore
 */
public record ServerSentEvent(
    @Nullable String name,
    @Nullable String data,
    @Nullable String id,
    @Nullable Duration retry,
    @Nullable String comment) {

  private static final Pattern LINE_BREAK = Pattern.compile("\r\n|\r|\n");

  /** Throws an {@link IllegalArgumentException} for a part that the format cannot carry. */
  public ServerSentEvent {
    if (name != null && LINE_BREAK.matcher(name).find()) {
      throw new IllegalArgumentException("An event's name has a line break. Remove it.");
    }
    if (id != null && (LINE_BREAK.matcher(id).find() || id.contains("\0"))) {
      throw new IllegalArgumentException("An event's id has a line break or NUL. Remove it.");
    }
    if (retry != null && retry.isNegative()) {
      throw new IllegalArgumentException("An event's retry is " + retry + ". Make it 0 or more.");
    }
  }

  /** An event with only a name and data. */
  public static ServerSentEvent of(String name, String data) {
    return new ServerSentEvent(name, data, null, null, null);
  }

  /** The block with the blank line that ends it. Send it as UTF-8. */
  public String format() {
    var block = new StringBuilder();
    append(block, "", comment);
    append(block, "retry", retry == null ? null : Long.toString(retry.toMillis()));
    append(block, "event", name);
    append(block, "data", data);
    append(block, "id", id);
    return block.append('\n').toString();
  }

  private static void append(StringBuilder block, String field, @Nullable String value) {
    if (value != null) {
      String start = field + ": ";
      block.append(start).append(LINE_BREAK.matcher(value).replaceAll("\n" + start)).append('\n');
    }
  }
}

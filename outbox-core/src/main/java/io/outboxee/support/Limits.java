package io.outboxee.support;

import io.outboxee.spi.Settings;
import io.outboxee.spi.StoredEvent;
import java.time.Instant;
import java.util.Map;

/** What the store can keep. Each check returns what it was given, or states the limit. */
public final class Limits {

  private static final int MAX_HEADERS = 64;
  private static final int MAX_HEADER_TEXT = 16_384;

  /** How many levels deep the JSON of a payload may be. */
  public static final int MAX_NESTING = 100;

  private static final Instant LATEST = Instant.parse("9999-12-31T23:59:59Z");

  private Limits() {}

  /** Reads {@code outbox.max-payload}: the most bytes of JSON that an event may have. */
  public static int maxPayload(Settings settings) {
    return settings.size("outbox.max-payload", 4 << 20, 1 << 10, 64 << 20);
  }

  /** A topic, or the name of a type or a consumer. */
  public static String name(String what, String name) {
    if (!StoredEvent.NAME.matcher(text(what, name)).matches()) {
      throw new IllegalArgumentException(
          "%s is '%s'. Use one or more letters, digits and . _ - : $ only."
              .formatted(what, name.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", "?")));
    }
    return name;
  }

  /** A key or an id. */
  public static String text(String what, String text) {
    if (text.length() > StoredEvent.MAX_NAME) {
      throw new IllegalArgumentException(
          "%s has %s characters. The limit is %s."
              .formatted(what, text.length(), StoredEvent.MAX_NAME));
    }
    return storable(what, text);
  }

  public static String id(String id) {
    if (id.isBlank()) {
      throw new IllegalArgumentException("The id is blank. Leave it out to have one generated.");
    }
    return text("The id", id);
  }

  /** Whether another application would accept an event with these headers. */
  public static boolean allows(Map<String, String> headers) {
    try {
      headers(headers);
      return true;
    } catch (IllegalArgumentException refused) {
      return false;
    }
  }

  public static Map<String, String> headers(Map<String, String> headers) {
    if (headers.size() > MAX_HEADERS) {
      throw new IllegalArgumentException(
          "The event has %s headers. The limit is %s.".formatted(headers.size(), MAX_HEADERS));
    }
    long length = 0;
    for (var header : headers.entrySet()) {
      length += (long) header.getKey().length() + header.getValue().length();
      if (length > MAX_HEADER_TEXT) {
        throw new IllegalArgumentException(
            "The headers are over the limit of %s characters for all names and values together."
                .formatted(MAX_HEADER_TEXT));
      }
      if (header.getKey().isEmpty()) {
        throw new IllegalArgumentException("A header has an empty name. Give it one.");
      }
      storable("The name of a header", header.getKey());
      storable("The value of a header", header.getValue());
    }
    return headers;
  }

  public static Instant dueTime(Instant time) {
    if (time.isBefore(Instant.EPOCH) || time.isAfter(LATEST)) {
      throw new IllegalArgumentException(
          "deliverAt is %s. It must be from %s to %s.".formatted(time, Instant.EPOCH, LATEST));
    }
    return time;
  }

  private static String storable(String what, String text) {
    for (int i = 0; i < text.length(); ) {
      int point = text.codePointAt(i);
      if (point == 0 || (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE)) {
        throw new IllegalArgumentException(
            "%s has NUL or half a surrogate pair at index %s, which a database cannot store."
                .formatted(what, i));
      }
      i += Character.charCount(point);
    }
    return text;
  }
}

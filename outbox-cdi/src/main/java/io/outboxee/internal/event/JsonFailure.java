package io.outboxee.internal.event;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Stands in for an exception of JSON-B, whose message may quote the payload. It keeps the field,
 * and the class and stack of the root cause.
 */
final class JsonFailure extends Exception {

  private static final long serialVersionUID = 1L;
  private static final int MAX_CAUSES = 2 * Limits.MAX_NESTING;
  private static final Pattern FIELD =
      Pattern.compile("Unable to (?:de)?serialize property '([^']+)'");

  private final String path;

  private JsonFailure(String path, Throwable root) {
    super(root.getClass().getName() + ", whose message is left out because it may hold a value");
    this.path = path;
    setStackTrace(root.getStackTrace());
  }

  static JsonFailure of(Class<?> type, Throwable failure) {
    StringBuilder path = new StringBuilder(type.getSimpleName());
    List<Throwable> chain =
        Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(MAX_CAUSES).toList();
    for (Throwable each : chain) {
      Matcher field = FIELD.matcher(String.valueOf(each.getMessage()));
      if (field.lookingAt()) {
        path.append('.').append(field.group(1));
      }
    }
    return new JsonFailure(path.toString(), chain.get(chain.size() - 1));
  }

  /** The class's simple name, with the path to the field as far as JSON-B gave it. */
  String path() {
    return path;
  }
}

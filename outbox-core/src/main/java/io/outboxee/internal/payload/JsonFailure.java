package io.outboxee.internal.payload;

import io.outboxee.PayloadCodec;
import io.outboxee.support.Limits;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Stands in for an exception of a codec, whose message may quote the payload. It keeps the field
 * and the remedy, and the class and stack of the root cause.
 */
final class JsonFailure extends Exception {

  private static final long serialVersionUID = 1L;
  private static final int MAX_CAUSES = 4 * Limits.MAX_NESTING;

  private final String path;
  private final String remedy;

  private JsonFailure(String path, String remedy, Throwable root) {
    super(root.getClass().getName() + ", whose message is left out because it may hold a value");
    this.path = path;
    this.remedy = remedy;
    setStackTrace(root.getStackTrace());
  }

  static JsonFailure of(Class<?> type, Throwable failure) {
    List<Throwable> chain =
        Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(MAX_CAUSES).toList();
    Throwable root = chain.get(chain.size() - 1);
    return failure instanceof PayloadCodec.Failure located
        ? new JsonFailure(
            type.getSimpleName() + located.path(), String.valueOf(located.getMessage()), root)
        : new JsonFailure(type.getSimpleName(), "", root);
  }

  /** The class's simple name, with the path to the field as far as the codec gave it. */
  String path() {
    return path;
  }

  /** What the codec says to do, or else the given advice. */
  String remedyOr(String advice) {
    return remedy.isEmpty() ? advice : remedy;
  }
}

package io.outboxee;

import java.io.IOException;
import java.io.Writer;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Writes events as JSON and reads them back. A bean of this type without a qualifier takes the
 * place of JSON-B for new events. It is called from many threads at once.
 *
 * <p>The methods that have a default describe classes, for the checks at {@code publish} and for
 * generated schemas. Their defaults suit a codec that writes every field under its own name.
 */
public interface PayloadCodec {

  /** Letters and digits that are stored with each event, so that this codec reads it again. */
  String name();

  /** Writes a value. The writer throws once the text is over a limit. */
  void write(Object value, Writer json) throws IOException;

  /** Reads a value, and passes over members that the type does not know. */
  <T> @Nullable T read(String json, Class<T> type) throws IOException;

  /** Whether the codec does what such an annotation asks for. */
  default boolean honours(Class<? extends Annotation> annotation) {
    return false;
  }

  /** The name in JSON of a field that the class has, or none if it is left out on purpose. */
  default Optional<String> nameOf(Class<?> owner, Field field) {
    return Modifier.isTransient(field.getModifiers())
        ? Optional.empty()
        : Optional.of(field.getName());
  }

  /** The classes that a field of this type can hold, by the names that tell them apart in JSON. */
  default Map<String, Class<?>> subtypesOf(Class<?> type) {
    return Map.of();
  }

  /**
   * Throws if the class has a part that can never be read.
   *
   * @throws Failure with the part and its remedy
   */
  default void check(Class<?> type) throws Failure {}

  /** Says which field a codec could not write or read, and what to do about it. */
  final class Failure extends IOException {
    private static final long serialVersionUID = 1L;

    private final String path;

    /**
     * Neither the fields nor the remedy may hold a value, since they are logged.
     *
     * @param fields the names that lead from the event to the field
     * @param remedy whole sentences, or nothing if the codec knows of none
     * @param cause the exception behind it, whose message is never shown
     */
    public Failure(List<String> fields, String remedy, @Nullable Throwable cause) {
      super(remedy, cause);
      path = fields.isEmpty() ? "" : "." + String.join(".", fields);
    }

    /** The way to the field, such as {@code .lines.price}. */
    public String path() {
      return path;
    }
  }
}

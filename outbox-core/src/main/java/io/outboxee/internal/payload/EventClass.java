package io.outboxee.internal.payload;

import io.outboxee.spi.Kind;
import io.outboxee.spi.StoredEvent;
import io.outboxee.support.reflect.Types;
import jakarta.json.JsonValue;
import java.util.List;

/** What is worked out once for a class whose instances are published. */
public record EventClass(Class<?> type, Kind kind, String topic, KeyReader keys) {

  /** Refuses a class that can be no event. */
  public static EventClass of(Class<?> type) {
    if (JsonValue.class.isAssignableFrom(type) || JsonTrees.isTree(type)) {
      throw refusal(
          type,
          "is JSON, which names no event type. Publish Envelope.json(type, json.toString()).");
    }
    if (Types.isPlatform(type)) {
      throw refusal(type, "is not a class of the application. Wrap it in a record.");
    }
    if (type.getCanonicalName() == null && !type.isRecord()) {
      throw refusal(type, "is anonymous or local, so it cannot be read back. Use a record.");
    }
    if (type.getTypeParameters().length > 0) {
      throw refusal(
          type, "is generic, and its type arguments are not stored. Use a class without any.");
    }
    Shape shape = new Shape(type);
    if (shape.entity().isPresent()) {
      throw refusal(
          type,
          "cannot be published: %s is an entity. Copy the values that consumers need into a record."
              .formatted(shape.entity().get()));
    }
    List<String> names =
        Types.lineage(type).stream()
            .flatMap(each -> Types.names(each).stream())
            .distinct()
            .toList();
    List<String> aliases = List.copyOf(names.subList(1, names.size()));
    Kind kind = new Kind(names.get(0), type.getName(), aliases, shape.fingerprint());
    return new EventClass(type, storable(type, kind), Types.topic(type), new KeyReader(type));
  }

  /** The kind of its events if another codec than JSON-B writes them. */
  Kind kindWrittenBy(String codec, int fingerprint) {
    return storable(type, kind.writtenBy(codec, fingerprint));
  }

  private static Kind storable(Class<?> type, Kind kind) {
    int length =
        type.getName().length() + kind.aliases().stream().mapToInt(it -> it.length() + 1).sum();
    if (length > StoredEvent.MAX_LINEAGE) {
      throw refusal(
          type,
          "has %s characters in its former names and those of its supertypes. The limit is %s."
              .formatted(length, StoredEvent.MAX_LINEAGE));
    }
    return kind;
  }

  private static IllegalArgumentException refusal(Class<?> type, String reason) {
    return new IllegalArgumentException(type.getTypeName() + " " + reason);
  }
}

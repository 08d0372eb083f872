package io.outboxee.internal.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.outboxee.internal.engine.UnreadableEvent;
import io.outboxee.spi.StoredEvent;
import jakarta.json.bind.Jsonb;
import java.util.Optional;

/** Writes and reads payloads, so that what is read is what was published. */
final class Payloads {

  private final Jsonb jsonb;
  private final int maxBytes;
  private final Comparison comparison = new Comparison();
  private final Renames renames;

  Payloads(Jsonb jsonb, int maxBytes) {
    this.jsonb = jsonb;
    this.maxBytes = maxBytes;
    this.renames = new Renames(jsonb, comparison);
  }

  /** The event's JSON, once it has been read back and found the same. */
  byte[] write(Object event) {
    try {
      byte[] payload = serialize(event);
      verify(event, new String(payload, UTF_8));
      return payload;
    } catch (StackOverflowError e) {
      throw tooDeep(event);
    }
  }

  /** The event as an object of this version's class. */
  Object read(StoredEvent stored, Class<?> type, boolean sameFields) {
    String json = stored.json();
    Object event;
    Optional<String> lacking;
    try {
      event = requireNonNull(jsonb.fromJson(json, type));
      lacking = sameFields ? Optional.empty() : renames.lackingField(json, event);
    } catch (RuntimeException | StackOverflowError e) {
      JsonFailure failure = JsonFailure.of(type, e);
      throw new UnreadableEvent(
          "%s cannot be read as %s. Deploy a version of %s that reads it, or discard the event."
              .formatted(stored, failure.path(), type.getName()),
          !sameFields,
          failure);
    }
    if (lacking.isPresent()) {
      throw new UnreadableEvent(
          ("%s lacks the field '%s' and has one that %s does not know, which looks like a rename."
                  + " Keep the stored name with @JsonbProperty, keep the old field beside the new"
                  + " one, or discard the event.")
              .formatted(stored, lacking.get(), type.getName()),
          true,
          null);
    }
    return event;
  }

  private byte[] serialize(Object event) {
    BoundedText text = new BoundedText(maxBytes);
    try {
      jsonb.toJson(event, text);
    } catch (RuntimeException e) {
      if (text.isTooDeep()) {
        throw tooDeep(event);
      }
      if (text.isTooLong()) {
        throw tooLong(event);
      }
      JsonFailure failure = JsonFailure.of(event.getClass(), e);
      throw new IllegalArgumentException(
          ("JSON-B cannot write %s. Its classes must be public, its numbers finite, and no object"
                  + " may refer back to itself. Mark what is no part of the event @JsonbTransient.")
              .formatted(failure.path()),
          failure);
    }
    byte[] payload = text.toString().getBytes(UTF_8);
    if (payload.length > maxBytes) {
      throw tooLong(event);
    }
    return payload;
  }

  private void verify(Object event, String json) {
    Class<?> type = event.getClass();
    Object read;
    try {
      read = jsonb.fromJson(json, type);
    } catch (RuntimeException e) {
      JsonFailure failure = JsonFailure.of(type, e);
      throw new IllegalArgumentException(
          ("JSON-B cannot read %s back. Each class must be a record with one constructor, or have"
                  + " a public constructor without parameters or a @JsonbCreator. An interface or"
                  + " an abstract class needs @JsonbTypeInfo.")
              .formatted(failure.path()),
          failure);
    }
    String path = comparison.difference(event, read);
    if (path != null) {
      throw new IllegalArgumentException(
          ("%s%s is not the same when JSON-B reads it back, so consumers would get another event."
                  + " Declare it with the exact type of its value, in a record or with a getter and"
                  + " a setter, or mark it @JsonbTransient.")
              .formatted(type.getSimpleName(), path));
    }
  }

  private IllegalArgumentException tooLong(Object event) {
    return new IllegalArgumentException(
        ("The JSON of %s is over the limit of %s bytes. Publish a reference to the data, or raise"
                + " outbox.max-payload.")
            .formatted(event.getClass().getName(), maxBytes));
  }

  private static IllegalArgumentException tooDeep(Object event) {
    return new IllegalArgumentException(
        ("%s is nested deeper than the limit of %s levels, or refers back to itself. Flatten it, or"
                + " mark the reference back @JsonbTransient.")
            .formatted(event.getClass().getName(), Limits.MAX_NESTING));
  }
}

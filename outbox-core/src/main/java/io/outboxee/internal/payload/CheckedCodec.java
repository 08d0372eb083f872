package io.outboxee.internal.payload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.outboxee.PayloadCodec;
import io.outboxee.internal.consumer.UnreadableEvent;
import io.outboxee.spi.Kind;
import io.outboxee.spi.StoredEvent;
import io.outboxee.support.Limits;
import io.outboxee.support.reflect.Property;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** One codec with the checks around it. None of its exceptions holds a value. */
final class CheckedCodec {

  private final PayloadCodec codec;
  private final Fields fields;
  private final Comparison comparison;
  private final Fit fit;
  private final ForeignAnnotations foreign;

  /** What a {@link Kind} says of this codec. */
  private final String storedName;

  private final Wording wording;
  private final Map<Class<?>, Kind> kinds = new ConcurrentHashMap<>();

  /** How messages speak of a codec, and of its ways to leave out a field and to name one. */
  record Wording(String codec, String ignore, String rename) {}

  private CheckedCodec(PayloadCodec codec, String storedName, Wording wording) {
    this.codec = codec;
    this.storedName = storedName;
    this.wording = wording;
    this.fields = new Fields(codec, storedName.isEmpty());
    this.comparison = new Comparison(fields);
    this.fit = new Fit(codec, fields);
    this.foreign = new ForeignAnnotations(codec, fields, wording);
  }

  static CheckedCodec jsonb(PayloadCodec codec) {
    return new CheckedCodec(codec, "", new Wording("JSON-B", "@JsonbTransient", "@JsonbProperty"));
  }

  static CheckedCodec own(PayloadCodec codec) {
    String name = Limits.name("The name of the codec " + codec.getClass().getName(), codec.name());
    return new CheckedCodec(
        codec, name, new Wording(name, "as ignored by " + name, "an annotation of " + name));
  }

  PayloadCodec unchecked() {
    return codec;
  }

  Kind kindOf(EventClass type) {
    return storedName.isEmpty()
        ? type.kind()
        : kinds.computeIfAbsent(
            type.type(), it -> type.kindWrittenBy(storedName, fields.fingerprintOf(it)));
  }

  boolean wrote(Kind kind) {
    return kind.codec().equals(storedName);
  }

  /** Whether it wrote such events from a class with the same fields as this one. */
  boolean wroteAs(Kind kind, Class<?> type) {
    return wrote(kind) && kind.fingerprint() == fields.fingerprintOf(type);
  }

  /**
   * Not so if the class can hold subtypes that nothing lists, whose changes no fingerprint shows.
   */
  boolean knowsAllFieldsOf(Class<?> type) {
    return storedName.isEmpty() || !fields.shapeOf(type).isOpen();
  }

  /** Why it may not write this class, if it may not. */
  Optional<String> unhonouredIn(Class<?> type) {
    return foreign.inDeclarationOf(type);
  }

  Optional<String> obstacleIn(Class<?> type) {
    try {
      codec.check(type);
      return Optional.empty();
    } catch (PayloadCodec.Failure e) {
      return Optional.of(
          "%s can never read %s%s back. %s"
              .formatted(wording.codec(), type.getName(), e.path(), e.getMessage()));
    }
  }

  /** The event's JSON, once it has been read back and found the same. */
  byte[] writeEvent(Object event, int maxBytes) {
    try {
      byte[] payload = serialize(event, maxBytes);
      verify(event, new String(payload, UTF_8));
      // JSON-B reads back only the declared classes, but another codec may name any in its JSON.
      if (!storedName.isEmpty() || foreign.hasHelpers(event.getClass())) {
        foreign.refuseIn(event);
      }
      return payload;
    } catch (StackOverflowError e) {
      throw tooDeep(event);
    }
  }

  String writeValue(Object value) {
    foreign.refuseIn(value);
    var text = new StringWriter();
    try {
      codec.write(value, text);
    } catch (IOException | RuntimeException e) {
      throw unwritable(value, e);
    }
    return text.toString();
  }

  <T> T readValue(String json, Class<T> type) {
    try {
      return requireNonNull(codec.read(json, type));
    } catch (IOException | RuntimeException e) {
      JsonFailure failure = JsonFailure.of(type, e);
      throw new IllegalArgumentException(
          "The JSON cannot be read as %s. %s"
              .formatted(failure.path(), failure.remedyOr("Read it as a class that fits it.")),
          failure);
    }
  }

  Object readUnchanged(StoredEvent event, Class<?> type) {
    try {
      return requireNonNull(codec.read(event.json(), type));
    } catch (IOException | RuntimeException | StackOverflowError e) {
      throw unreadable(event.toString(), type, e, false);
    }
  }

  /**
   * Reads JSON that came from another class, and throws if something would be lost.
   *
   * @param subject what a message calls the JSON
   * @param foreignSender whether the writer may leave out fields that have no value
   */
  Object readChanged(String subject, String json, Class<?> type, boolean foreignSender) {
    Object event;
    Fit.Findings findings;
    try {
      event = requireNonNull(codec.read(json, type));
      findings = fit.of(json, event, foreignSender);
    } catch (IOException | RuntimeException | StackOverflowError e) {
      throw unreadable(subject, type, e, true);
    }
    if (findings.misfit().isPresent()) {
      throw new UnreadableEvent(
          ("%s has a value that does not fit %s%s. Give the field a type that holds it, or discard"
                  + " the event.")
              .formatted(subject, type.getSimpleName(), findings.misfit().get()),
          true,
          null);
    }
    if (findings.renamed().isPresent()) {
      throw new UnreadableEvent(
          ("%s lacks the field '%s' and has one that %s does not know, which looks like a rename."
                  + " Keep the stored name with %s, keep the old field beside the new"
                  + " one, or discard the event.")
              .formatted(subject, findings.renamed().get(), type.getName(), wording.rename()),
          true,
          null);
    }
    return event;
  }

  /** The name of a field that is not optional, and that holds null, zero or false. */
  Optional<String> firstUnsetIn(Object event) {
    return fields.of(event.getClass()).stream()
        .filter(property -> !property.isOptional() && property.isUnsetIn(event))
        .map(Property::name)
        .findFirst();
  }

  boolean isWellFormed(String json) {
    return fit.isWellFormed(json);
  }

  /** Whether the fields of what it has read hold the values that the JSON has for them. */
  boolean hasFilled(Object value, String json) {
    return !fit.of(json, value, true).hasUnfilled();
  }

  private byte[] serialize(Object event, int maxBytes) {
    BoundedText text = new BoundedText(maxBytes);
    try {
      codec.write(event, text);
    } catch (IOException | RuntimeException e) {
      if (text.isTooDeep()) {
        throw tooDeep(event);
      }
      throw text.isTooLong() ? tooLong(event, maxBytes) : unwritable(event, e);
    }
    byte[] payload = text.toString().getBytes(UTF_8);
    if (payload.length > maxBytes) {
      throw tooLong(event, maxBytes);
    }
    return payload;
  }

  private void verify(Object event, String json) {
    Class<?> type = event.getClass();
    Object read;
    try {
      read = codec.read(json, type);
    } catch (IOException | RuntimeException e) {
      JsonFailure failure = JsonFailure.of(type, e);
      throw new IllegalArgumentException(
          "%s cannot read %s back. %s"
              .formatted(
                  wording.codec(),
                  failure.path(),
                  failure.remedyOr(
                      "Its constructor and setters must take the values that its getters give.")),
          failure);
    }
    String path = comparison.difference(event, read);
    if (path != null) {
      throw new IllegalArgumentException(
          ("%s%s is not the same when %s reads it back, so consumers would get another event."
                  + " Declare it with the exact type of its value, in a record or with a getter and"
                  + " a setter, or mark it %s.")
              .formatted(type.getSimpleName(), path, wording.codec(), wording.ignore()));
    }
  }

  private IllegalArgumentException unwritable(Object value, Exception cause) {
    JsonFailure failure = JsonFailure.of(value.getClass(), cause);
    String advice =
        ("Its numbers must be finite, its getters must not throw, and no object may refer back to"
                + " itself. Mark what is no part of the event %s.")
            .formatted(wording.ignore());
    return new IllegalArgumentException(
        "%s cannot write %s. %s"
            .formatted(wording.codec(), failure.path(), failure.remedyOr(advice)),
        failure);
  }

  private static UnreadableEvent unreadable(
      String subject, Class<?> type, Throwable cause, boolean otherVersion) {
    JsonFailure failure = JsonFailure.of(type, cause);
    return new UnreadableEvent(
        "%s cannot be read as %s. Deploy a version of %s that reads it, or discard the event."
            .formatted(subject, failure.path(), type.getName()),
        otherVersion,
        failure);
  }

  private static IllegalArgumentException tooLong(Object event, int maxBytes) {
    return new IllegalArgumentException(
        ("The JSON of %s is over the limit of %s bytes. Publish a reference to the data, or raise"
                + " outbox.max-payload.")
            .formatted(event.getClass().getName(), maxBytes));
  }

  private IllegalArgumentException tooDeep(Object event) {
    return new IllegalArgumentException(
        ("%s is nested deeper than the limit of %s levels, or refers back to itself. Flatten it, or"
                + " mark the reference back %s.")
            .formatted(event.getClass().getName(), Limits.MAX_NESTING, wording.ignore()));
  }
}

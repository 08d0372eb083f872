package io.outboxee.internal.payload;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.PayloadCodec;
import io.outboxee.internal.consumer.UnreadableEvent;
import io.outboxee.spi.PayloadFormat;
import io.outboxee.spi.StoredEvent;
import io.outboxee.support.Limits;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads payloads, so that what is read is what was published. It chooses the codec: a
 * new event is written by the first that honours the annotations of its class and can read it back,
 * and a stored one is read by the one that wrote it.
 */
public final class Payloads implements PayloadFormat {

  private static final Logger LOG = System.getLogger(Payloads.class.getName());

  /** The application's own codec, if it has one, and then JSON-B. */
  private final List<CheckedCodec> codecs;

  private final int maxBytes;
  private final Map<Class<?>, Choice> choices = new ConcurrentHashMap<>();

  /**
   * The codec for a class.
   *
   * @param refusal the annotation that it would pass over, and so may not write the class
   * @param obstacle the part of the class that it can never read back
   */
  private record Choice(CheckedCodec codec, Optional<String> refusal, Optional<String> obstacle) {}

  public Payloads(PayloadCodec jsonb, @Nullable PayloadCodec own, int maxBytes) {
    CheckedCodec standard = CheckedCodec.jsonb(jsonb);
    this.codecs = own == null ? List.of(standard) : List.of(CheckedCodec.own(own), standard);
    this.maxBytes = maxBytes;
  }

  /** An event with its JSON, once that has been read back and found the same. */
  public Payload write(EventClass type, Object event) {
    CheckedCodec codec = writerOf(type.type());
    return new Payload(type, codec.kindOf(type), event, codec.writeEvent(event, maxBytes));
  }

  /** An event that someone else wrote. Their class is unknown, so the JSON must fit this one. */
  public Payload take(EventClass type, String json) {
    byte[] bytes = bounded(json);
    CheckedCodec codec = choiceFor(type.type()).codec();
    try {
      Object event =
          codec.readChanged("The JSON of " + type.kind().name(), json, type.type(), true);
      return new Payload(type, codec.kindOf(type), event, bytes);
    } catch (UnreadableEvent e) {
      throw new IllegalArgumentException(
          codec.isWellFormed(json)
              ? e.getMessage()
              : ("The data cannot be read as %s, since it is not one JSON value. Mend its syntax, and"
                      + " leave out any byte order mark.")
                  .formatted(type.type().getSimpleName()),
          e);
    }
  }

  /** An event that came without data. Only a class that requires no field can stand for it. */
  public Payload takeEmpty(EventClass type) {
    String name = type.type().getSimpleName();
    String refusal =
        "The event has no data, but %s. Have the sender give it data, or declare each field"
            + " Optional or @Nullable.";
    Payload payload;
    try {
      payload = take(type, "{}");
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(refusal.formatted(name + " cannot be made without"), e);
    }
    Optional<String> field = choiceFor(type.type()).codec().firstUnsetIn(payload.event());
    if (field.isPresent()) {
      throw new IllegalArgumentException(
          refusal.formatted("%s.%s is required".formatted(name, field.get())));
    }
    return payload;
  }

  /**
   * The event as an object of this version's class. If another codec writes that class by now, it
   * may have been made over for that one, which then reads what the event's own codec cannot.
   */
  public Object readForConsumer(StoredEvent event, Class<?> type) {
    CheckedCodec author = authorOf(event);
    CheckedCodec current = choiceFor(type).codec();
    boolean sameFields = author.wroteAs(event.kind(), type);
    boolean received = event.headers().containsKey(StoredEvent.SOURCE);
    if (current == author && sameFields && !received && author.knowsAllFieldsOf(type)) {
      return author.readUnchanged(event, type);
    }
    String json = event.json();
    // With the same fields, JSON that lacks one can only have come from a foreign sender.
    Supplier<Object> byAuthor =
        () -> author.readChanged(event.toString(), json, type, received || sameFields);
    return current == author
        ? byAuthor.get()
        : whole(author, json, byAuthor)
            .orElseGet(() -> current.readChanged(event.toString(), json, type, received));
  }

  /** Why no event of this class can be read back, if none can. */
  public Optional<String> obstacleIn(Class<?> type) {
    Choice choice = choiceFor(type);
    // A class that is refused at publish may still have stored events to deliver.
    return choice.refusal().isPresent() ? Optional.empty() : choice.obstacle();
  }

  @Override
  public String write(Object value) {
    return writerOf(value.getClass()).writeValue(value);
  }

  @Override
  public <T> T read(String json, Class<T> type) {
    return choiceFor(type).codec().readValue(json, type);
  }

  @Override
  public <T> T read(StoredEvent event, Class<T> type) {
    CheckedCodec author = authorOf(event);
    String json = event.json();
    return choiceFor(type).codec() == author
        ? read(json, type)
        : whole(author, json, () -> author.readValue(json, type)).orElseGet(() -> read(json, type));
  }

  @Override
  public PayloadCodec codecOf(Class<?> type) {
    return choiceFor(type).codec().unchecked();
  }

  /** What a codec reads, unless it fails or leaves a field without the value in the JSON. */
  private static <T> Optional<T> whole(CheckedCodec codec, String json, Supplier<T> reading) {
    try {
      return Optional.of(reading.get()).filter(value -> codec.hasFilled(value, json));
    } catch (RuntimeException unreadable) {
      return Optional.empty();
    }
  }

  /** JSON-B stands in for a codec that this node does not have. */
  private CheckedCodec authorOf(StoredEvent event) {
    CheckedCodec first = codecs.get(0);
    return first.wrote(event.kind()) ? first : codecs.get(codecs.size() - 1);
  }

  private CheckedCodec writerOf(Class<?> type) {
    Choice choice = choiceFor(type);
    if (choice.refusal().isPresent()) {
      throw new IllegalArgumentException(choice.refusal().get());
    }
    return choice.codec();
  }

  private Choice choiceFor(Class<?> type) {
    Choice known = choices.get(type);
    return known != null ? known : choices.computeIfAbsent(type, this::choose);
  }

  private Choice choose(Class<?> type) {
    List<Choice> candidates =
        codecs.stream()
            .map(codec -> new Choice(codec, codec.unhonouredIn(type), codec.obstacleIn(type)))
            .toList();
    Choice preferred = candidates.get(0);
    Choice choice =
        candidates.stream()
            .filter(it -> it.refusal().isEmpty() && it.obstacle().isEmpty())
            .findFirst()
            .orElse(preferred);
    if (choice.codec() != preferred.codec()) {
      LOG.log(
          Level.INFO,
          "JSON-B writes %s. %s"
              .formatted(
                  type.getName(), preferred.refusal().or(preferred::obstacle).orElseThrow()));
    }
    return choice;
  }

  private byte[] bounded(String json) {
    byte[] payload = json.getBytes(UTF_8);
    if (payload.length > maxBytes) {
      throw new IllegalArgumentException(
          "The data is over the limit of %s bytes. Raise outbox.max-payload.".formatted(maxBytes));
    }
    if (!new String(payload, UTF_8).equals(json)) {
      throw new IllegalArgumentException("The data has half a surrogate pair.");
    }
    try {
      new BoundedText(maxBytes).write(json);
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "The data is nested deeper than the limit of %s levels.".formatted(Limits.MAX_NESTING),
          e);
    }
    return payload;
  }
}

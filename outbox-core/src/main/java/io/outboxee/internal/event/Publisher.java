package io.outboxee.internal.event;

import io.outboxee.ContextPropagator;
import io.outboxee.Envelope;
import io.outboxee.Outbox;
import io.outboxee.PublishValidator;
import io.outboxee.internal.payload.EventClass;
import io.outboxee.internal.payload.Payload;
import io.outboxee.internal.payload.Payloads;
import io.outboxee.spi.Staged;
import io.outboxee.spi.StoredEvent;
import io.outboxee.support.Limits;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checks an event, serializes it and hands it on to be staged. */
final class Publisher implements Outbox {

  private final Catalog catalog;
  private final Payloads payloads;
  private final List<ContextPropagator> propagators;
  private final List<PublishValidator> validators;
  private final Consumer<Staged> stage;
  private final Ids ids = new Ids();

  Publisher(
      Catalog catalog,
      Payloads payloads,
      List<ContextPropagator> propagators,
      List<PublishValidator> validators,
      Consumer<Staged> stage) {
    this.catalog = catalog;
    this.payloads = payloads;
    this.propagators = propagators;
    this.validators = validators;
    this.stage = stage;
  }

  @Override
  public String publish(Object published) {
    Envelope envelope = published instanceof Envelope given ? given : Envelope.of(published);
    Object event = envelope.event();
    if (event instanceof Envelope) {
      throw new IllegalArgumentException("The event is an Envelope too. Use only one.");
    }
    Payload payload =
        event instanceof Envelope.Json json
            ? payloads.take(catalog.describe(json.type()), json.text())
            : payloads.write(catalog.describe(event.getClass()), event);
    EventClass type = payload.type();
    String id = envelope.id() == null ? ids.nextId() : Limits.id(envelope.id());
    String topic =
        envelope.topic() == null ? type.topic() : Limits.name("The topic", envelope.topic());
    String key = envelope.key() == null ? type.keys().keyOf(payload.event()) : envelope.key();
    long keyHash = ids.keyHash(key);
    Instant due = envelope.deliverAt() == null ? null : Limits.dueTime(envelope.deliverAt());
    Map<String, String> headers = Limits.headers(withContext(envelope.headers()));
    var stored = new StoredEvent(id, payload.kind(), topic, key, keyHash, headers, payload.bytes());
    if (!validators.isEmpty()) {
      Envelope complete = completed(payload.event(), stored, due);
      String json = stored.json();
      validators.forEach(validator -> validator.validate(complete, type.kind().name(), json));
    }
    stage.accept(new Staged(stored, due, envelope.id() != null));
    return id;
  }

  /** The envelope that validators see, in which the defaults are filled in. */
  private static Envelope completed(Object event, StoredEvent stored, @Nullable Instant due) {
    Envelope envelope =
        Envelope.of(event).id(stored.id()).topic(stored.topic()).headers(stored.headers());
    if (stored.key() != null) {
      envelope = envelope.key(stored.key());
    }
    return due == null ? envelope : envelope.deliverAt(due);
  }

  /**
   * A header that the publisher gave wins over a captured one. A captured null is left out, and so
   * is the source, which a consumer may have copied from a received event.
   */
  private Map<String, String> withContext(Map<String, String> given) {
    if (propagators.isEmpty() && !given.containsKey(StoredEvent.SOURCE)) {
      return given;
    }
    Map<String, String> headers = new HashMap<>();
    propagators.forEach(propagator -> headers.putAll(propagator.capture()));
    headers.values().removeIf(Objects::isNull);
    headers.putAll(given);
    headers.remove(StoredEvent.SOURCE);
    return Map.copyOf(headers);
  }
}

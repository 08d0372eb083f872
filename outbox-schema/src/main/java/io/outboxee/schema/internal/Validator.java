package io.outboxee.schema.internal;

import static java.util.Objects.requireNonNull;

import io.outboxee.Envelope;
import io.outboxee.PayloadCodec;
import io.outboxee.PublishValidator;
import io.outboxee.schema.internal.Registry.Current;
import io.outboxee.schema.internal.Registry.Subject;
import io.outboxee.spi.Settings;
import java.util.Locale;
import java.util.function.Function;

/** Refuses an event whose payload does not match its schema. */
final class Validator implements PublishValidator {

  /** What becomes of an event that has no schema. */
  enum Missing {
    ALLOW,
    REGISTER,
    REFUSE
  }

  /** The settings under {@code outbox.schema}. */
  record Policy(boolean enabled, Missing missing) {
    static Policy read(Settings settings) {
      return new Policy(
          settings.flag("outbox.schema.enabled", true),
          settings.value(
              "outbox.schema.missing",
              Missing.ALLOW,
              "allow, register or refuse",
              text -> Missing.valueOf(text.toUpperCase(Locale.ROOT))));
    }
  }

  private final Policy policy;
  private final Registry registry;
  private final Registrar registrar;

  Validator(Policy policy, Registry registry, Function<Class<?>, PayloadCodec> codecs) {
    this.policy = policy;
    this.registry = registry;
    this.registrar = new Registrar(registry, codecs);
  }

  @Override
  public void validate(Envelope envelope, String type, String json) {
    if (!policy.enabled()) {
      return;
    }
    var subject = new Subject(requireNonNull(envelope.topic()), type);
    Current current =
        policy.missing() == Missing.REGISTER
            ? registrar.register(subject, envelope.event().getClass(), json)
            : registry.current(subject);
    if (current == null) {
      if (policy.missing() == Missing.REFUSE) {
        throw new IllegalArgumentException(
            "There is no schema for %s. Add one, or change outbox.schema.missing."
                .formatted(subject));
      }
      return;
    }
    String mismatches = current.document().mismatches(json);
    if (!mismatches.isEmpty()) {
      throw new IllegalArgumentException(
          "The event does not match version %s of the schema of %s. %s"
              .formatted(current.version().number(), subject, mismatches));
    }
  }
}

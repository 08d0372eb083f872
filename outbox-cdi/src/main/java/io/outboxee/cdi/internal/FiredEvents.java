package io.outboxee.cdi.internal;

import io.outboxee.Envelope;
import io.outboxee.Outbox;
import io.outboxee.support.reflect.Types;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Decides what {@code Event.fire} means for each class. It sees every event of the container. */
final class FiredEvents {

  private final Predicate<Class<?>> hasConsumer;
  private final Supplier<Outbox> outbox;
  private final Refusals refusals;
  private final Map<Class<?>, Treatment> treatments = new ConcurrentHashMap<>();

  FiredEvents(Predicate<Class<?>> hasConsumer, Supplier<Outbox> outbox, Refusals refusals) {
    this.refusals = refusals;
    this.hasConsumer = hasConsumer;
    this.outbox = outbox;
  }

  void fire(Object event) {
    Treatment treatment = treatmentOf(event.getClass());
    if (treatment == Treatment.STORED) {
      outbox.get().publish(event);
    } else if (treatment == Treatment.REFUSED) {
      refusals.note();
      throw new IllegalArgumentException(
          event instanceof Envelope
              ? "An Envelope cannot be fired. Pass it to Outbox.publish."
              : ("%s has a @Durable observer, which fire() would pass by. Put @EventType on the"
                      + " class, or use Outbox.publish.")
                  .formatted(event.getClass().getName()));
    }
  }

  void refuseAsync(Object event) {
    if (treatmentOf(event.getClass()) != Treatment.ORDINARY) {
      refusals.note();
      throw new IllegalArgumentException(
          ("%s is a durable event, and fireAsync() has no transaction to store it in. Use"
                  + " Outbox.publish, or fire() with @EventType: consumers run on workers anyway.")
              .formatted(event.getClass().getName()));
    }
  }

  private Treatment treatmentOf(Class<?> type) {
    Treatment known = treatments.get(type);
    return known != null ? known : treatments.computeIfAbsent(type, this::decide);
  }

  private Treatment decide(Class<?> type) {
    if (Types.isMarked(type)) {
      return Treatment.STORED;
    }
    return type == Envelope.class || hasConsumer.test(type)
        ? Treatment.REFUSED
        : Treatment.ORDINARY;
  }

  private enum Treatment {
    ORDINARY,
    STORED,
    REFUSED
  }
}

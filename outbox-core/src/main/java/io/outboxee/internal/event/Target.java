package io.outboxee.internal.event;

import io.outboxee.Batch;
import io.outboxee.Delivery;
import io.outboxee.Subscriptions;
import io.outboxee.spi.runtime.DurableMethod;
import io.outboxee.spi.store.Interest;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.List;

/**
 * One piece of a consumer's code: a method, or the handler of a subscription.
 *
 * @param type what it takes, with subtypes; {@code String} for the JSON of any event
 * @param topics the topics that it takes, or none for all
 * @param owner the class whose loader the call needs
 */
record Target(
    Class<?> type,
    List<String> topics,
    boolean batch,
    boolean transactional,
    Class<?> owner,
    Subscriptions.Handler<Object> code) {

  /**
   * The target that calls a method.
   *
   * @throws IllegalArgumentException if the method observes a type that no stored event can have
   */
  static Target of(DurableMethod method) {
    Type observed = method.observed();
    Type type = observed;
    boolean batch = false;
    if (observed instanceof ParameterizedType generic && generic.getRawType() == Batch.class) {
      batch = true;
      type = generic.getActualTypeArguments()[0];
      if (List.of(method.method().getParameterTypes()).contains(Delivery.class)) {
        throw new IllegalArgumentException(
            "A batch has no single Delivery. Remove the parameter and call Batch.delivery(i).");
      }
    } else if (observed == Batch.class) {
      throw new IllegalArgumentException("Say what the batch holds, as in Batch<OrderPlaced>.");
    }
    return new Target(
        eventClass(type),
        List.of(method.durable().topics()),
        batch,
        method.transactional(),
        method.beanClass(),
        method.code());
  }

  boolean isRaw() {
    return type == String.class;
  }

  boolean takes(String topic) {
    return topics.isEmpty() || topics.contains(topic);
  }

  /** It names the known subtypes too, whose events may be older than their supertype. */
  Interest interest(Catalog catalog) {
    return Interest.of(isRaw() ? List.of() : catalog.namesUnder(type), topics);
  }

  private static Class<?> eventClass(Type type) {
    if (type instanceof Class<?> plain) {
      return plain;
    }
    if (type instanceof WildcardType wildcard) {
      return eventClass(wildcard.getUpperBounds()[0]);
    }
    if (type instanceof ParameterizedType generic
        && Arrays.stream(generic.getActualTypeArguments())
            .allMatch(argument -> argument.getTypeName().equals("?"))) {
      return eventClass(generic.getRawType());
    }
    throw new IllegalArgumentException(
        "It observes %s, but type arguments are not stored. Observe a type without any."
            .formatted(type.getTypeName()));
  }
}

package io.outboxee.internal.event;

import io.outboxee.Subscriptions;
import io.outboxee.spi.Interest;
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
}

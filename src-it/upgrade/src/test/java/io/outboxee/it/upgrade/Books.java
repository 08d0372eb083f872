package io.outboxee.it.upgrade;

import static io.outboxee.it.upgrade.app.Consumers.BOOK;
import static io.outboxee.it.upgrade.app.Consumers.MAIL;
import static io.outboxee.it.upgrade.app.Consumers.ORDERS;
import static io.outboxee.it.upgrade.app.Consumers.PAYMENTS;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.upgrade.app.Effect;
import io.outboxee.it.upgrade.app.Effect.Content;
import io.outboxee.it.upgrade.app.Order;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Compares what consumers have done with what business transactions have committed. */
record Books(List<Effect> effects) {

  /** The effects of a consumer, in the order in which it wrote them. */
  Stream<Effect> of(String consumer) {
    return effects.stream().filter(effect -> effect.writer().equals(consumer));
  }

  /** The events that a consumer has got. */
  List<Content> got(String consumer) {
    return of(consumer).map(Effect::content).toList();
  }

  /** The committed events of a consumer's topics, in order, apart from some. */
  List<Content> owed(String consumer, Collection<Order> but) {
    List<Long> excused = but.stream().map(Order::number).toList();
    return got(Effect.PUBLISHER).stream()
        .filter(event -> takes(consumer, event.topic()) && !excused.contains(event.number()))
        .toList();
  }

  /** Whether a consumer on one version has got an event that the other published. */
  boolean hasCrossed(Version from, Version to) {
    List<Content> published =
        of(Effect.PUBLISHER)
            .filter(it -> it.node().equals(from.label()))
            .map(Effect::content)
            .toList();
    return of(BOOK)
        .anyMatch(it -> it.node().equals(to.label()) && published.contains(it.content()));
  }

  /** The same books, with only the first call of a consumer for each event. */
  Books withoutRepeatsOf(String consumer) {
    Set<Content> seen = new HashSet<>();
    return new Books(
        effects.stream()
            .filter(it -> !it.writer().equals(consumer) || seen.add(it.content()))
            .toList());
  }

  /** Checks that a consumer has got all that it is owed and no more: once, in order and whole. */
  void assertBalanced(String consumer, Collection<Order> but) {
    List<Content> got = got(consumer);
    List<Content> owed = owed(consumer, but);
    assertThat(numbers(got))
        .as("the events that %s has got", consumer)
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(numbers(owed));
    assertThat(byKey(got))
        .as("the order in which %s has got them", consumer)
        .isEqualTo(byKey(owed));
    assertThat(got).as("their content in %s", consumer).containsExactlyInAnyOrderElementsOf(owed);
  }

  static List<Long> numbers(List<Content> events) {
    return events.stream().map(Content::number).toList();
  }

  private static Map<String, List<Long>> byKey(List<Content> events) {
    return events.stream()
        .filter(event -> event.key() != null)
        .collect(groupingBy(Content::key, mapping(Content::number, toList())));
  }

  private static boolean takes(String consumer, String topic) {
    return switch (consumer) {
      case MAIL -> topic.equals(ORDERS);
      case BOOK -> topic.equals(ORDERS) || topic.equals(PAYMENTS);
      default -> true;
    };
  }
}

package io.outboxee;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Users compare options in their tests, and write them to their logs. */
class OptionsTest {

  private static final Instant NOON = Instant.parse("2027-01-31T12:00:00Z");

  /** No two of these are equal: each differs from a plain one in a single option. */
  private static List<Object> variants() {
    Envelope envelope = Envelope.of("event");
    Subscription<String> subscription = Subscription.json("mail");
    EventSearch search = EventSearch.all();
    Failures failures = Failures.dead("mail");
    return List.of(
        envelope,
        Envelope.of("other"),
        envelope.key("a"),
        envelope.topic("a"),
        envelope.id("a"),
        envelope.header("a", "b"),
        envelope.deliverAt(NOON),
        subscription,
        Subscription.json("books"),
        Subscription.of("mail", Integer.class),
        subscription.topics("a"),
        subscription.from(Durable.From.OLDEST_RETAINED),
        subscription.local(),
        subscription.transactional(),
        subscription.concurrency(2),
        subscription.maxAttempts(2),
        search,
        search.id("a"),
        search.key("a"),
        search.topic("a"),
        search.from(NOON),
        search.until(NOON),
        search.upTo(2),
        failures,
        Failures.dead("books"),
        Failures.retrying("mail"),
        failures.cause("0".repeat(16)),
        failures.upTo(2));
  }

  @Test
  void optionsAreEqualExactlyWhenAllTheirPartsAre() {
    assertThat(variants())
        .doesNotHaveDuplicates()
        .isEqualTo(variants())
        .hasSameHashCodeAs(variants());
  }

  @Test
  void headersAreAddedToThoseThatAnEnvelopeHas() {
    var added = new HashMap<>(Map.of("b", "new", "c", "new"));
    Envelope envelope = Envelope.of("event").header("a", "old").header("b", "old").headers(added);
    added.put("d", null);

    assertThat(envelope.headers()).isEqualTo(Map.of("a", "old", "b", "new", "c", "new"));
    assertThatNullPointerException()
        .isThrownBy(() -> envelope.headers(added))
        .withMessage("header value");
  }

  @Test
  void theirTextHasNoPayloadKeyOrHeader() {
    assertThat(
            Stream.of(
                    Envelope.of("secret").key("secret").header("a", "secret").topic("orders"),
                    Envelope.json("order", "\"secret\"").topic("orders"),
                    EventSearch.all().key("secret").topic("orders"))
                .map(Object::toString))
        .allSatisfy(text -> assertThat(text).contains("orders").doesNotContain("secret"));
  }
}
